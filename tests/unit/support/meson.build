unit_sources += files(
  'files_test.cpp',
  'support_test.cpp',
)
