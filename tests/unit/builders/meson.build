unit_sources += files('archive_builder.cpp', 'class_builder.cpp', 'dex_builder.cpp')
