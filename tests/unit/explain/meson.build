unit_sources += files(
  'log_reader_test.cpp',
  'method_in_message_test.cpp',
)
