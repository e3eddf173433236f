unit_sources += files(
  'symbol_test.cpp',
)
