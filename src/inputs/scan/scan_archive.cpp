#include <ranges>

#include "archive/extract.hpp"
#include "classes/class_file.hpp"
#include "inputs/scan/layout.hpp"
#include "inputs/scan/manifest.hpp"
#include "inputs/scan/scanner.hpp"

namespace jnisym {
namespace {

/// An entry that is to be read. With no role, only its content can show it to be a library.
struct ChosenEntry {
  const ZipEntry* entry;
  Role role;

  [[nodiscard]] bool is_small_work() const {
    return role == Role::class_file || role == Role::none;
  }
};

/// The manifest is read only where it can matter.
Manifest read_manifest(const ZipArchive& zip) {
  const ZipEntry* manifest = nullptr;
  bool matters = false;
  for (const ZipEntry& entry : zip.entries()) {
    matters = matters || entry.name.starts_with(versions_folder) || entry.name.ends_with(".jar") ||
              entry.name.ends_with(".zip");
    manifest = is_manifest_path(entry.name) ? &entry : manifest;
  }
  if (manifest == nullptr || !matters) {
    return {};
  }
  const ByteSource text = extract(zip.source(), *manifest, limits::class_file);
  return parse_manifest(text.read_all().view());
}

bool is_worth_a_look(const ZipEntry& entry) {
  constexpr std::uint64_t smallest_library = 512;
  constexpr std::uint64_t largest_library = std::uint64_t{512} << 20U;
  return entry.size >= smallest_library && entry.size <= largest_library && entry.can_be_read();
}

/// An archive, shared by the tasks that read its entries.
class OpenArchive {
public:
  OpenArchive(Scanner& scanner, ZipArchive zip, Layout layout, Place place)
      : scanner_{scanner},
        zip_{std::move(zip)},
        layout_{std::move(layout)},
        place_{std::move(place)},
        reader_{std::make_shared<const DeclarationReader>(
            [open = place_.open, directory = zip_.directory_place()](std::uint64_t listed_at) {
              return read_class_declaration(
                  extract_listed(open(), directory, listed_at, limits::class_file));
            })} {}

  /// The entries to read, in order. Warns of those that only seem to be loaded.
  [[nodiscard]] std::vector<ChosenEntry> choose_entries(bool is_multi_release,
                                                        ScanResult& result) const {
    std::vector<ChosenEntry> chosen;
    std::vector<ChosenEntry> later;
    std::uint64_t total = 0;
    for (const ZipEntry& entry : zip_.entries()) {
      const ChosenEntry candidate{&entry, layout_.role_of(entry.name)};
      if (is_wanted(candidate, is_multi_release)) {
        (candidate.is_small_work() ? chosen : later).push_back(candidate);
        total += std::min(entry.size, limits::held_in_memory.most);
      } else if (candidate.role == Role::none) {
        scanner_.warn_if_never_loaded(result, layout_, entry.name, path_of(entry));
      }
    }
    limits::inflated_from_input.enforce(*place_.inflated += total, zip_.source().name());
    std::ranges::stable_sort(later, is_loaded_before,
                             [](const ChosenEntry& next) { return next.entry->name; });
    chosen.append_range(later);
    return chosen;
  }

  void read(ScanResult& result, std::span<const ChosenEntry> entries) const {
    const std::string& name = zip_.source().name();
    Scanner::attempt(result, name, [&] {
      const std::uint64_t start = entries.front().entry->start;
      const std::uint64_t size =
          std::min(entries.back().entry->end - start, Scanner::bytes_per_task);
      const ByteSource file = zip_.source().caching(start, entries.size() > 1 ? size : 0);
      result.classes.reserve(entries.size());
      for (const ChosenEntry& chosen : entries) {
        Scanner::attempt(result, name, [&] { read_entry(result, file, chosen); });
      }
    });
    scanner_.count_files(entries.size());
  }

private:
  [[nodiscard]] bool is_wanted(const ChosenEntry& candidate, bool is_multi_release) const {
    const ZipEntry& entry = *candidate.entry;
    if (candidate.role == Role::none) {
      return scanner_.wants(Role::library) && is_worth_a_look(entry) &&
             layout_.may_hide_library(entry.name);
    }
    return scanner_.wants(candidate.role) && (candidate.role != Role::class_file ||
                                              scanner_.is_in_release(entry.name, is_multi_release));
  }

  void read_entry(ScanResult& result, const ByteSource& file, const ChosenEntry& chosen) const {
    const ZipEntry& entry = *chosen.entry;
    if (chosen.role == Role::class_file) {
      add_class(result, extract(file, entry, limits::class_file), entry);
      return;
    }
    if (chosen.role == Role::library) {
      add_library(result, entry);
      return;
    }
    std::unique_lock lock{scanner_.large_entry_mutex(), std::defer_lock};
    if (entry.size > Scanner::large_entry) {
      lock.lock();
    }
    const ByteSource content = extract(file, entry, limits::held_in_memory);
    if (chosen.role == Role::dex) {
      scanner_.add_dex(result, content, opener_of(entry));
    } else if (chosen.role == Role::archive) {
      scanner_.scan_archive(result.add_part(), content, place_of(entry));
    } else if (chosen.role == Role::module_image && role_by_content(content) == chosen.role) {
      scanner_.scan_image(result.add_part(), content, place_of(entry));
    } else if (chosen.role == Role::none && looks_like_library(content)) {
      add_library(result, entry);
    }
  }

  void add_class(ScanResult& result, const ByteSource& content, const ZipEntry& entry) const {
    FoundClass found = scanner_.read_class(content);
    found.reader = reader_;
    found.position = entry.listed_at;
    const Placement placement =
        placement_of(found.type.name, entry.name, Placement::under_zip_folder);
    result.classes.push_back({std::move(found), release_of(entry.name).value_or(0), placement});
  }

  void add_library(ScanResult& result, const ZipEntry& entry) const {
    const bool is_mapped = layout_.kind() == Layout::Kind::apk && entry.is_stored();
    result.library_files.push_back(
        {.path = path_of(entry),
         .inner_path = inner_path_of(entry),
         .path_in_source = std::string{entry.name},
         .open = opener_of(entry),
         .is_in_archive = true,
         .has_library_name = role_by_name(entry.name) == Role::library,
         .android_abi = std::string{layout_.android_abi(entry.name)},
         .stored_offset =
             is_mapped ? std::optional{data_offset(zip_.source(), entry)} : std::nullopt});
  }

  [[nodiscard]] std::string path_of(const ZipEntry& entry) const {
    return concatenated({zip_.source().name(), "!/", entry.name});
  }

  [[nodiscard]] std::string inner_path_of(const ZipEntry& entry) const {
    return concatenated({place_.inner_path, place_.inner_path.empty() ? "" : "!/", entry.name});
  }

  /// Calls `take` with the archive, opened again, and a copy of the entry that outlives this scan.
  template <typename Take>
  [[nodiscard]] Opener reopening(const ZipEntry& entry, Take take) const {
    return [open = place_.open, entry, name = std::string{entry.name}, take] {
      ZipEntry named = entry;
      named.name = name;
      return take(open(), named);
    };
  }

  [[nodiscard]] Opener opener_of(const ZipEntry& entry) const {
    return reopening(entry, [](const ByteSource& archive, const ZipEntry& named) {
      return extract(archive, named, limits::held_in_memory);
    });
  }

  [[nodiscard]] Place place_of(const ZipEntry& entry) const {
    return {.inner_path = inner_path_of(entry),
            .open = entry.is_stored() ? reopening(entry, stored_content)
                                      : scanner_.cached(opener_of(entry)),
            .depth = place_.depth + 1,
            .inflated = place_.inflated,
            .is_source = !layout_.is_part(entry.name),
            .is_in_aar = layout_.kind() == Layout::Kind::aar};
  }

  Scanner& scanner_;
  ZipArchive zip_;
  Layout layout_;
  Place place_;
  std::shared_ptr<const DeclarationReader> reader_;
};

/// The leading entries that one task should read.
std::span<const ChosenEntry> first_portion(std::span<const ChosenEntry> entries) {
  const ChosenEntry& first = entries.front();
  const auto end = std::find_if(entries.begin() + 1, entries.end(), [&](const ChosenEntry& next) {
    return !first.is_small_work() || !next.is_small_work() ||
           next.entry->end - first.entry->start > Scanner::bytes_per_task;
  });
  return {entries.begin(), end};
}

}  // namespace

void Scanner::scan_archive(ScanResult& result, const ByteSource& file, Place place) {
  auto zip = ZipArchive::read(file);
  if (!zip) {
    throw InputError{in_file(file.name(), file.size()),
                     "there is no zip directory at the end; is the file truncated?"};
  }
  limits::archive_nesting.enforce(place.depth + 1, file.name());
  if (!place.inflated) {
    place.inflated = std::make_shared<std::atomic<std::uint64_t>>();
  }
  const auto names =
      std::ranges::to<std::vector>(std::views::transform(zip->entries(), &ZipEntry::name));
  const bool is_jmod = file.read_up_to(0, jmod_magic.size()).view() == jmod_magic;
  const Manifest manifest = read_manifest(*zip);
  Layout layout{is_jmod ? Layout::Kind::jmod : Layout::detect(file.name(), names), names,
                manifest.inner_class_path};
  if (place.is_source) {
    const auto kind = place.is_in_aar ? Source::Kind::android_library : Source::Kind::archive;
    result.source = make_source(layout.source_kind(kind), file.name(), names);
  }
  const auto archive =
      std::make_shared<const OpenArchive>(*this, std::move(*zip), std::move(layout), place);
  const auto chosen = std::make_shared<const std::vector<ChosenEntry>>(
      archive->choose_entries(manifest.is_multi_release, result));
  std::vector<TaskPool::Task> tasks;
  for (std::span left{*chosen}; !left.empty();) {
    const auto entries = first_portion(left);
    tasks.emplace_back(
        [archive, chosen, entries, &part = result.add_part()] { archive->read(part, entries); });
    left = left.subspan(entries.size());
  }
  start(std::move(tasks), file, place);
}

}  // namespace jnisym
