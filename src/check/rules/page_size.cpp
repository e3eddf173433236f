#include "check/loading/libraries.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

constexpr std::uint64_t android_page_size = 16384;

void check_page_size(const CheckContext& context, DiagnosticSink& sink) {
  for (const NativeLibrary* library : list_project_libraries(context.project)) {
    if (!library->properties.elf || get_base_system(*library) != BaseSystem::android ||
        !is_one_of(library->binary.target.cpu.name(), "aarch64 x86_64 riscv64")) {
      continue;
    }
    const auto report_error = [&](LoadError error, std::string_view part, std::string problem,
                                  std::string loader_message) {
      sink.report(describe_load_failure(context.project, *library,
                                        {part,
                                         std::move(problem),
                                         suggest_load_error_fix(error),
                                         std::move(loader_message),
                                         {error},
                                         "libraries that are not aligned for 16 KB pages"}));
    };
    if (const std::uint64_t alignment = library->properties.elf->least_alignment;
        alignment < android_page_size) {
      report_error(
          LoadError::segment_alignment, "",
          formatted("is aligned to {} bytes, and devices with 16 KB pages need 16384", alignment),
          formatted("dlopen failed: \"{}\" program alignment ({}) cannot be smaller than system "
                    "page size (16384)",
                    library->get_file_name(), alignment));
    }
    if (library->file->stored_offset.value_or(0) % android_page_size != 0) {
      report_error(LoadError::zip_alignment, "zip-alignment",
                   "is stored in the apk at an offset that is not a multiple of 16 KB",
                   "INSTALL_FAILED_INVALID_APK: Failed to extract native libraries, res=-2");
    }
  }
}

}  // namespace

constexpr Rule page_size_rule{
    .id = "page-size",
    .summary = "A 64-bit Android library is not aligned for pages of 16 KB.",
    .phase = FailurePhase::loading,
    .check = check_page_size};

}  // namespace jnisym
