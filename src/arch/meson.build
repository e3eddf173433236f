reader_sources += files(
  'aarch64/lifter.cpp',
  'aarch64/operands.cpp',
  'aarch64/xref_scanner.cpp',
  'x86/lifter.cpp',
  'x86/operands.cpp',
  'x86/xref_scanner.cpp',
)
