#include <set>

#include "archive/module_image.hpp"
#include "classes/class_file.hpp"
#include "inputs/scan/layout.hpp"
#include "inputs/scan/manifest.hpp"
#include "inputs/scan/scanner.hpp"
#include "support/system/os.hpp"

namespace jnisym {
namespace {

constexpr std::size_t files_per_task = 32;

bool is_class(std::string_view file) {
  return file.ends_with(".class");
}

/// What lies below a folder. Paths are relative to it.
struct Listing {
  std::string root;  ///< Ends with a slash.
  std::vector<std::string> files{};
  std::vector<std::string> folders{};  ///< "a/b/"
};

/// A zip file may be anything. Debian's JDK has a link to a src.zip that is seldom installed.
bool would_be_input(std::string_view file, const Scanner& scanner) {
  return scanner.wants(role_by_name(file)) && !has_extension(file, {"zip"});
}

/// Each file and folder is taken once, however many links lead to it, so loops end.
void walk(const std::string& folder, Listing& listing, std::set<os::FileId>& seen,
          const Scanner& scanner, ScanResult& result) {
  for (const os::DirectoryEntry& entry : os::list_directory(listing.root + folder)) {
    std::string file = folder + entry.name;
    if (is_resource_fork(file)) {
      continue;
    }
    // A class that is seen twice does no harm, which saves a system call for most files.
    if (entry.is_regular && is_class(file)) {
      listing.files.push_back(std::move(file));
      continue;
    }
    Scanner::attempt(result, listing.root + file, [&] {
      const auto status = os::status_if_present(listing.root + file);
      if (status && !seen.insert(status->id).second) {
        return;
      }
      if (status && status->type == os::FileType::directory) {
        listing.folders.push_back(file + "/");
        walk(file + "/", listing, seen, scanner, result);
      } else if (status && status->type == os::FileType::regular) {
        listing.files.push_back(file);
      } else if (!status && would_be_input(file, scanner)) {
        throw InputError{in_file(listing.root + file), "it is a link to {}, which does not exist",
                         os::follow_links(listing.root + file)};
      }
    });
  }
}

/// A JDK may have its modules twice: linked, in lib/modules and lib/, and as jmods/NAME.jmod for
/// jlink. Only the first are ever loaded.
void drop_linked_jmods(Listing& listing) {
  constexpr std::string_view image_path = "lib/modules";
  StringSet linked;
  for (const std::string& file : listing.files) {
    if (after_last(file, '/') != "modules" || !file.ends_with(image_path)) {
      continue;
    }
    const std::string home = file.substr(0, file.size() - image_path.size());
    if (!os::find(listing.root + home + "jmods")) {
      continue;
    }
    const ByteSource content = ByteSource::open(listing.root + file);
    if (role_by_content(content) == Role::module_image) {
      const ModuleImage image = ModuleImage::read(content);
      for (const ImageResource& resource : image.classes()) {
        if (resource.base == "module-info") {
          linked.insert(concatenated({home, "jmods/", resource.module, ".jmod"}));
        }
      }
    }
  }
  std::erase_if(listing.files, [&](const std::string& file) { return linked.contains(file); });
}

/// A folder, shared by the tasks that read its files.
class OpenFolder {
public:
  OpenFolder(Scanner& scanner, std::shared_ptr<const Listing> listing, Layout layout,
             bool is_multi_release)
      : scanner_{scanner},
        listing_{std::move(listing)},
        layout_{std::move(layout)},
        is_multi_release_{is_multi_release},
        reader_{
            std::make_shared<const DeclarationReader>([listing = listing_](std::uint64_t index) {
              const std::string& file = listing->files.at(static_cast<std::size_t>(index));
              return read_class_declaration(ByteSource::open(listing->root + file));
            })} {}

  void read(ScanResult& result, std::size_t first, std::size_t count) const {
    for (std::size_t index = first; index < first + count; ++index) {
      const std::string path = listing_->root + listing_->files[index];
      Scanner::attempt(result, path, [&] { read_file(result, path, index); });
    }
    scanner_.count_files(count);
  }

private:
  /// Content decides, except in an unpacked Android package. A name matters in that a file which
  /// breaks its promise is an error.
  void read_file(ScanResult& result, const std::string& path, std::size_t index) const {
    const std::string& file = listing_->files[index];
    const Role promised = layout_.is_android() ? layout_.role_of(file) : role_by_name(file);
    if (layout_.is_android() && promised == Role::none) {
      scanner_.warn_if_never_loaded(result, layout_, file, path);
      return;
    }
    if (promised != Role::none && !scanner_.wants(promised)) {
      return;
    }
    const ByteSource content = open_for_scan(path);
    const Role found = role_by_content(content);
    const Role role = found == Role::none || promised == Role::library ? promised : found;
    if (!scanner_.wants(role)) {
      return;
    }
    const Place place{.inner_path = file,
                      .open = [path] { return ByteSource::open(path); },
                      .is_source = !layout_.is_part(file),
                      .is_in_aar = layout_.kind() == Layout::Kind::aar};
    if (role == Role::class_file && scanner_.is_in_release(file, is_multi_release_)) {
      add_class(result, scanner_.read_class(content), path, index);
    } else if (role == Role::dex) {
      scanner_.add_dex(result, content, place.open);
    } else if (role == Role::archive) {
      scanner_.scan_archive(result.add_part(), content, place);
    } else if (role == Role::module_image) {
      scanner_.scan_image(result.add_part(), content, place);
    } else if (promised == Role::library || looks_like_library(content)) {
      result.library_files.push_back({.path = path,
                                      .inner_path = file,
                                      .path_in_source = file,
                                      .open = place.open,
                                      .has_library_name = promised == Role::library,
                                      .android_abi = std::string{layout_.android_abi(file)}});
    }
  }

  void add_class(ScanResult& result, FoundClass found, const std::string& path,
                 std::size_t index) const {
    const std::string& file = listing_->files[index];
    // The user may have named a folder inside the package, so the whole path is tried too.
    const Placement placement =
        std::min(placement_of(found.type.name, file, Placement::under_folder),
                 std::max(placement_of(found.type.name, path, Placement::under_folder),
                          Placement::under_folder));
    found.reader = reader_;
    found.position = index;
    result.classes.push_back({std::move(found), release_of(file).value_or(0), placement});
  }

  Scanner& scanner_;
  std::shared_ptr<const Listing> listing_;
  Layout layout_;
  bool is_multi_release_;
  std::shared_ptr<const DeclarationReader> reader_;
};

bool has_multi_release_manifest(const Listing& listing) {
  const auto manifest = std::ranges::find_if(listing.files, is_manifest_path);
  return manifest != listing.files.end() &&
         parse_manifest(ByteSource::open(listing.root + *manifest).read_all().view())
             .is_multi_release;
}

}  // namespace

void Scanner::scan_folder(ScanResult& result, const std::string& path) {
  const auto listing = std::make_shared<Listing>(Listing{path.ends_with('/') ? path : path + "/"});
  std::set<os::FileId> seen{os::status(path).id};
  walk("", *listing, seen, *this, result);
  drop_linked_jmods(*listing);
  std::vector<std::string>& files = listing->files;
  // Loose classes come before those in archives, and classes2.dex before classes10.dex.
  const auto others = std::stable_partition(files.begin(), files.end(), is_class);
  std::stable_sort(others, files.end(), is_loaded_before);

  std::vector<std::string_view> names{files.begin(), files.end()};
  names.append_range(listing->folders);
  Layout layout{Layout::detect("", names), names};
  result.source = make_source(layout.source_kind(Source::Kind::folder), path, names);
  const auto folder = std::make_shared<const OpenFolder>(*this, listing, std::move(layout),
                                                         has_multi_release_manifest(*listing));
  std::vector<TaskPool::Task> tasks;
  for (std::size_t first = 0; first < files.size();) {
    const std::size_t most = std::min(files.size() - first, files_per_task);
    const std::size_t count = is_class(files[first + most - 1]) ? most : 1;
    tasks.emplace_back(
        [folder, first, count, &part = result.add_part()] { folder->read(part, first, count); });
    first += count;
  }
  pool_.add(std::move(tasks), files.size() * first_block_size);
}

}  // namespace jnisym
