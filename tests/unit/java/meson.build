unit_sources += files(
  'declaration_test.cpp',
  'method_line_test.cpp',
  'names_test.cpp',
)
