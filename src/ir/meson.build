reader_sources += files(
  'block_order.cpp',
  'control_flow_graph.cpp',
  'lifter.cpp',
  'program.cpp',
  'xrefs.cpp',
)
