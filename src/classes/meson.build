reader_sources += files(
  'class_file.cpp',
  'constant_pool.cpp',
  'decoding.cpp',
  'dex/dex.cpp',
  'dex/dex_calls.cpp',
  'dex/dex_ids.cpp',
  'native_calls.cpp',
  'natives.cpp',
  'prototype.cpp',
)
