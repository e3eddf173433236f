# format.cpp is first, since it configures fmt for its whole unity file.
public_sources += files(
  'format.cpp',
  'bytes/byte_reader.cpp',
  'bytes/byte_source.cpp',
  'error.cpp',
  'system/posix/file.cpp',
  'system/posix/paths.cpp',
  'system/posix/process.cpp',
  'replace_files.cpp',
  'system/task_pool.cpp',
  'text.cpp',
  'text/glob.cpp',
  'text/lines.cpp',
  'printable.cpp',
  'text/similarity.cpp',
  'text/unicode.cpp',
)
