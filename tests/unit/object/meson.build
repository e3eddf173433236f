unit_sources += files('elf_builder.cpp', 'macho_builder.cpp', 'pe_builder.cpp', 'readers_test.cpp')
