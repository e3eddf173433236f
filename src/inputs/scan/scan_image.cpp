#include "archive/module_image.hpp"
#include "classes/class_file.hpp"
#include "inputs/scan/scanner.hpp"
#include "support/bytes/limits.hpp"

namespace jnisym {
namespace {

/// A module image, shared by the tasks that read its classes.
struct OpenImage {
  ByteSource file;
  std::shared_ptr<const ModuleImage> index;
  std::vector<ImageResource> classes;
  std::shared_ptr<const DeclarationReader> reader;

  void read(Scanner& scanner, ScanResult& result, std::span<const ImageResource> resources) const {
    const std::uint64_t start = resources.front().start;
    const ByteSource part =
        file.caching(start, std::min(resources.back().end - start, Scanner::bytes_per_task));
    result.classes.reserve(resources.size());
    for (const ImageResource& resource : resources) {
      Scanner::attempt(result, file.name(), [&] {
        FoundClass found = scanner.read_class(index->extract(part, resource));
        found.reader = reader;
        found.position = resource.location;
        result.classes.push_back({std::move(found)});
      });
    }
  }
};

}  // namespace

void Scanner::scan_image(ScanResult& result, const ByteSource& file, const Place& place) {
  result.source = Source{Source::Kind::archive, file.name()};
  const auto index = std::make_shared<const ModuleImage>(ModuleImage::read(file));
  const auto reader =
      std::make_shared<const DeclarationReader>([index, open = place.open](std::uint64_t position) {
        const ImageResource resource = index->resource_at(static_cast<std::uint32_t>(position));
        return read_class_declaration(index->extract(open(), resource));
      });
  const auto image =
      std::make_shared<const OpenImage>(OpenImage{file, index, index->classes(), reader});
  std::uint64_t inflated = 0;
  for (const ImageResource& resource : image->classes) {
    inflated += std::min(resource.size, limits::class_file.most);
  }
  limits::inflated_from_input.enforce(inflated, file.name());
  std::vector<TaskPool::Task> tasks;
  for (auto first = image->classes.begin(); first != image->classes.end();) {
    const auto last = std::find_if(first + 1, image->classes.end(), [&](const ImageResource& next) {
      return next.end - first->start > bytes_per_task;
    });
    tasks.emplace_back(
        [this, image, resources = std::span{first, last}, &part = result.add_part()] {
          attempt(part, image->file.name(), [&] { image->read(*this, part, resources); });
          count_files(resources.size());
        });
    first = last;
  }
  start(std::move(tasks), file, place);
}

}  // namespace jnisym
