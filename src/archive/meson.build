reader_sources += files(
  'end_record.cpp',
  'extract.cpp',
  'inflate.cpp',
  'module_image.cpp',
  'shared_strings.cpp',
  'zip.cpp',
)
