reader_sources += files(
  'advice.cpp',
  'code_advice.cpp',
  'log_reader.cpp',
  'matching/fields.cpp',
  'matching/pattern.cpp',
  'matching/plain_line.cpp',
  'matching/recognizer.cpp',
  'method_in_message.cpp',
  'topics/topic.cpp',
  'trace.cpp',
)
