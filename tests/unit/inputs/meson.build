unit_sources += files('class_index_test.cpp', 'layout_test.cpp')
