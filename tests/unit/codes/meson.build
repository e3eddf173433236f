unit_sources += files(
  'codes_test.cpp',
  'item_decoder_test.cpp',
)
