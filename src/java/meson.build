public_sources += files(
  'c_types.cpp',
  'class_text.cpp',
  'descriptor.cpp',
  'java_spelling.cpp',
  'method_line.cpp',
  'method_text.cpp',
  'names.cpp',
  'platform.cpp',
  'source/declaration.cpp',
  'source/source_lexer.cpp',
  'source/source_types.cpp',
)
