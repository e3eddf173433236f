unit_sources += files(
  'queries_test.cpp',
  'tracing_test.cpp',
)
