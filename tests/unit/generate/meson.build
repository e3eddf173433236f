unit_sources += files(
  'constant_test.cpp',
)
