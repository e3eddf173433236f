#include "archive/zip.hpp"
#include "classes/class_file.hpp"
#include "inputs/inputs.hpp"
#include "inputs/scan/scanner.hpp"
#include "object/file_kind.hpp"
#include "support/system/os.hpp"

namespace jnisym {
namespace {

/// For a file with no magic that jnisym knows, which may yet be a jar behind a launch script.
void require_zip_directory(const ByteSource& source) {
  if (ZipArchive::read(source)) {
    return;
  }
  refuse_library_lookalike(source);
  if (kind_by_content(source) == FileKind::git_lfs_pointer) {
    throw InputError{in_file(source.name()), "this is a Git LFS pointer; run 'git lfs pull'"};
  }
  if (source.size() == 0) {
    throw InputError{in_file(source.name()), "the file is empty"};
  }
  const bool is_source = source.name().ends_with(".java") || source.name().ends_with(".kt");
  throw InputError{in_file(source.name(), 0),
                   "magic is not that of a class file, dex file, zip archive or shared library{}",
                   is_source ? "; compile it first" : ""};
}

/// Tools such as Launch4j put an executable in front of a jar.
bool is_launcher_with_jar(const ByteSource& source) {
  return source.read_up_to(0, 2).view() == "MZ" && role_by_name(source.name()) != Role::library &&
         ZipArchive::read(source).has_value();
}

Role role_of_argument(const ByteSource& file) {
  const Role role = role_by_content(file);
  if (role == Role::none) {
    require_zip_directory(file);
  }
  return role == Role::none || is_launcher_with_jar(file) ? Role::archive : role;
}

void scan_argument(Scanner& scanner, ScanResult& result, const ByteSource& file,
                   const Opener& open) {
  const Role role = role_of_argument(file);
  if (!scanner.wants(role)) {
    throw InputError{
        in_file(file.name()), "{}",
        role == Role::library
            ? "this is native code and has no classes; 'jnisym exports' lists a library's symbols"
            : "this holds classes, not a library; 'jnisym natives' lists their methods"};
  }
  result.source = Source{Source::Kind::file, file.name()};
  const std::string name{after_last(file.name(), '/')};
  switch (role) {
    case Role::class_file:
      result.classes.push_back({{.type = read_class_file(file), .reader = reader_of_class(open)}});
      break;
    case Role::dex:
      scanner.add_dex(result, file, open);
      break;
    case Role::module_image:
      scanner.scan_image(result, file, {"", open});
      break;
    case Role::library:
      result.library_files.push_back({.path = file.name(),
                                      .inner_path = name,
                                      .path_in_source = name,
                                      .open = open,
                                      .is_argument = true,
                                      .has_library_name = role_by_name(name) == Role::library});
      break;
    case Role::archive:
    case Role::none:
      scanner.scan_archive(result, file, {"", open});
      break;
  }
}

void scan(Scanner& scanner, ScanResult& result, const ByteSource& file) {
  Scanner::attempt(result, file.name(),
                   [&] { scan_argument(scanner, result, file, [file] { return file; }); });
}

void scan(Scanner& scanner, ScanResult& result, const std::string& path) {
  Scanner::attempt(result, path, [&] {
    const os::FileType type = os::status(path).type;
    if (type == os::FileType::directory) {
      scanner.scan_folder(result, path);
    } else if (type == os::FileType::regular) {
      scan_argument(scanner, result, open_for_scan(path),
                    [path] { return ByteSource::open(path); });
    } else {
      scan(scanner, result, ByteSource::open(path));  // A pipe can be read only once.
    }
  });
}

template <typename Argument>
Inputs scan_all(std::span<const Argument> arguments, const ReadOptions& options) {
  ScanResult root;
  Scanner scanner{options};
  std::vector<TaskPool::Task> tasks;
  for (const Argument& argument : arguments) {
    tasks.emplace_back([&, &part = root.add_part()] { scan(scanner, part, argument); });
  }
  scanner.pool().add(std::move(tasks), arguments.size() * first_block_size);
  scanner.pool().run([&] {
    if (options.progress) {
      options.progress(scanner.files_read());
    }
  });
  return flatten(std::move(root), !options.release);
}

}  // namespace

ClassDeclaration FoundClass::read_declaration() const {
  assert_that(reader != nullptr, "a class that is read again came from read_inputs");
  ClassDeclaration declaration = (*reader)(position);
  if (declaration.name != type.name) {
    throw SystemError{{}, "the file of {} changed while it was read", type.name.binary_name()};
  }
  return declaration;
}

const FoundClass* Inputs::find_class(std::string_view name) const {
  const std::size_t hash = std::hash<std::string_view>{}(name);
  for (auto next = std::ranges::lower_bound(name_index, hash, {}, &NameIndexEntry::hash);
       next != name_index.end() && next->hash == hash; ++next) {
    if (classes[next->place]->type.name.internal_form() == name) {
      return classes[next->place];
    }
  }
  return nullptr;
}

Inputs read_inputs(std::span<const std::string> paths, const ReadOptions& options) {
  return scan_all(paths, options);
}

Inputs read_inputs(std::span<const ByteSource> files, const ReadOptions& options) {
  return scan_all(files, options);
}

}  // namespace jnisym
