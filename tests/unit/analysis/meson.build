unit_sources += files(
  'interpreter_test.cpp',
  'runtime_model_test.cpp',
  'state_test.cpp',
  'xrefs_test.cpp',
)
