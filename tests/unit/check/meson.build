unit_sources += files(
  'baseline_test.cpp',
  'diagnosis_test.cpp',
  'loading_test.cpp',
  'report_test.cpp',
  'rules_test.cpp',
  'suppressions_test.cpp',
)
