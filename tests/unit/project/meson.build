unit_sources += files(
  'attribution_test.cpp',
  'bindings_test.cpp',
  'dependency_graph_test.cpp',
  'fallback_libraries_test.cpp',
  'known_frameworks_test.cpp',
  'library_groups_test.cpp',
)
