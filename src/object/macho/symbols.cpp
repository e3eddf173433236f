#include "object/macho/symbols.hpp"

namespace jnisym::macho {
namespace {

Symbol read_terminal(const File& file, const std::string& name, ByteReader information) {
  if ((information.uleb128("export flags") & EXPORT_SYMBOL_FLAGS_REEXPORT) != 0) {
    return {name};
  }
  const std::uint64_t address = file.base() + information.uleb128("export address");
  return {name, address, file.image.code.contains(address)};
}

/// A name is the labels of the edges that lead to its node: "_Java_a_" and then "B_f" or "C_g".
/// The walk has a stack of its own, since the file decides the depth.
std::vector<Symbol> read_export_trie(const File& file, const FileRange& range,
                                     const NameFilter& wanted) {
  struct Edge {
    std::uint64_t node;
    std::size_t prefix_size;
    std::string_view label;
  };
  const Bytes bytes = file.read(range);
  const ByteReader trie = bytes.reader(file.image.order);
  WorkBudget budget{file.image.source};
  std::vector<bool> visited(trie.left() + 1);
  std::vector<Edge> edges(trie.at_end() ? 0 : 1);
  std::vector<Symbol> exports;
  std::string name;
  while (!edges.empty()) {
    const Edge edge = edges.back();
    edges.pop_back();
    name.resize(edge.prefix_size);
    name += edge.label;
    ByteReader node = trie.at(edge.node, "an edge of the export trie");
    if (visited[node.position()] || edges.size() > visited.size()) {
      throw InputError{node.here(), "the export trie has a cycle"};
    }
    visited[node.position()] = true;
    const ByteReader terminal = node.part(node.uleb128("terminal size"), "export information");
    budget.spend(terminal.at_end() ? edge.label.size() : name.size(), "symbol names");
    if (!terminal.at_end() && wanted(name)) {
      exports.push_back(read_terminal(file, name, terminal));
    }
    for (unsigned left = node.u8("child count"); left > 0; --left) {
      const std::string_view label = node.c_string("edge label");
      edges.push_back({node.uleb128("child offset"), name.size(), label});
    }
  }
  return exports;
}

}  // namespace

SymbolTable::SymbolTable(const File& file)
    : file_{&file},
      entry_size_{8 + file.image.word_size},
      entries_{file.read(file.symbols)},
      names_{file.read(file.symbol_names)},
      budget_{file.image.source} {}

SymbolEntry SymbolTable::at(std::uint64_t index) const {
  ByteReader fields = entries_.reader(file_->image.order).at(index * entry_size_, "a symbol");
  SymbolEntry entry{fields.u32("n_strx"), fields.u8("n_type")};
  fields.u8("n_sect");
  entry.description = fields.u16("n_desc");
  entry.value = fields.word(file_->image.word_size, "n_value");
  return entry;
}

std::string_view SymbolTable::name_of(const SymbolEntry& entry) {
  const std::string_view name =
      names_.reader(file_->image.order).at(entry.name, "n_strx").c_string("a symbol's name");
  budget_.spend(name.size(), "symbol names");
  return name;
}

std::vector<Symbol> read_exports(const File& file, const NameFilter& wanted) {
  if (file.export_trie) {
    return read_export_trie(file, *file.export_trie, wanted);
  }
  // Files for Mac OS X 10.5 and earlier have no trie.
  std::vector<Symbol> exports;
  visit_defined_symbols(file, [&](const DefinedSymbol& symbol) {
    if (symbol.is_global && wanted(symbol.name)) {
      exports.push_back({std::string{symbol.name}, symbol.address, symbol.is_function});
    }
  });
  return exports;
}

void visit_defined_symbols(const File& file, const SymbolVisitor& visit) {
  SymbolTable table{file};
  for (std::uint64_t index = 0; index < table.size(); ++index) {
    if (const SymbolEntry entry = table.at(index); entry.is(N_SECT)) {
      visit({table.name_of(entry), entry.value, file.image.code.contains(entry.value),
             entry.is_external()});
    }
  }
}

std::vector<Import> read_imports(const File& file) {
  SymbolTable table{file};
  WorkBudget budget{file.image.source};
  std::vector<Import> imports;
  for (std::uint64_t index = 0; index < table.size(); ++index) {
    const SymbolEntry entry = table.at(index);
    if (!entry.is(N_UNDF) || !entry.is_external() || entry.value != 0) {
      continue;
    }
    Import import{.name = std::string{table.name_of(entry)},
                  .is_weak = (entry.description & N_WEAK_REF) != 0};
    // The highest ordinals mean "anywhere" and "the executable". So, in effect, does a reference to
    // a weak definition, which any library may override.
    const std::size_t ordinal = entry.description >> 8U;
    if (!file.properties.has_flat_namespace && ordinal - 1 < file.linkage.needed.size() &&
        (entry.description & N_REF_TO_WEAK) == 0) {
      import.library = file.linkage.needed[ordinal - 1].name;
      budget.spend(import.library.size(), "imports");
    }
    imports.push_back(std::move(import));
  }
  return imports;
}

}  // namespace jnisym::macho
