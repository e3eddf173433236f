public_sources += files(
  'decoder.cpp',
  'function_offset.cpp',
  'group.cpp',
  'item_decoder.cpp',
  'parsing/line_codes.cpp',
  'parsing/line_words.cpp',
  'marks.cpp',
  'parsing/number.cpp',
  'thread_state.cpp',
)
