#include "cli/io/output.hpp"

#include <set>

#include "archive/zip.hpp"
#include "inputs/file_role.hpp"
#include "jnisym/support/text.hpp"
#include "support/system/os.hpp"

namespace jnisym::cli {
namespace {

/// Whether the file is one that jnisym reads, or was by its name, or is any other binary. No text
/// but UTF-16 has a NUL.
bool is_compiled(const std::string& path) {
  constexpr std::uint64_t head_size = 4096;
  const ByteSource file = ByteSource::open(path);
  const Bytes head = file.read_up_to(0, head_size);
  const bool is_utf16 = head.view().starts_with("\xFF\xFE") || head.view().starts_with("\xFE\xFF");
  return role_by_name(path) != Role::none || (head.view().contains('\0') && !is_utf16) ||
         head.view().starts_with("!<arch>\n") || ZipArchive::read(file).has_value();
}

constexpr std::string_view compiled_description = "an archive, class or library";

bool has_source_extension(std::string_view path) {
  return std::ranges::contains(std::array{"c", "cc", "cpp", "cxx", "m", "java", "kt"},
                               after_last(path, '.'));
}

/// Whether writing `path` would discard content. A descriptor such as /dev/stderr is appended to.
bool has_replaceable_content(const std::string& path) {
  const auto status = os::find(path);
  return status && status->type == os::FileType::regular && status->size > 0 &&
         !os::descriptor_named(os::follow_links(path));
}

/// The path of the file `id` among `paths`, or with `is_recursive` in a directory among them.
std::optional<std::string> find_file(os::FileId id, std::vector<std::string> paths,
                                     bool is_recursive) {
  for (std::set<os::FileId> directories; !paths.empty();) {
    std::string path = std::move(paths.back());
    paths.pop_back();
    const auto status = os::find(path);
    if (status && status->id == id) {
      return path;
    }
    if (is_recursive && status && status->type == os::FileType::directory &&
        directories.insert(status->id).second) {
      for (const os::DirectoryEntry& entry : os::list_directory(path)) {
        paths.push_back(path + "/" + entry.name);
      }
    }
  }
  return std::nullopt;
}

/// javac on Windows, and a Git checkout there, end lines with CRLF.
std::string read_with_lf_endings(const std::string& path) {
  std::string text{ByteSource::open(path).read_all().view()};
  std::erase(text, '\r');
  return text;
}

/// Throws InputError if replacing `path` with `new_text` needs --force, and that was not given.
void require_generated_file(const std::string& path, std::string_view new_text,
                            const Arguments& arguments, const OutputRecognizer& is_generated) {
  if (arguments.has(force_option) || !has_replaceable_content(path)) {
    return;
  }
  std::string content{compiled_description};
  if (!is_compiled(path)) {
    const std::string old_text = read_with_lf_endings(path);
    if (old_text == new_text || is_generated(old_text)) {
      return;
    }
    content = formatted("{} that may hold your work",
                        has_source_extension(path) ? "source code" : "text");
  }
  throw InputError{in_file(path),
                   "the output would replace {}; name another file, or pass --force to replace it",
                   content};
}

}  // namespace

void refuse_replacing_input(const std::string& path, std::span<const std::string> inputs) {
  const auto output = os::find(path);
  if (!output || output->type != os::FileType::regular) {
    return;
  }
  const bool is_recursive = has_replaceable_content(path) && is_compiled(path);
  if (const auto input = find_file(output->id, {inputs.begin(), inputs.end()}, is_recursive)) {
    throw InputError{in_file(path), "the output would replace the input {}", *input};
  }
}

void refuse_unsafe_output(const std::string& path, std::span<const std::string> inputs) {
  refuse_replacing_input(path, inputs);
  if (has_replaceable_content(path) && (is_compiled(path) || has_source_extension(path))) {
    throw InputError{in_file(path),
                     "the output would replace {}; name another file, or delete this one first",
                     is_compiled(path) ? compiled_description : "source code"};
  }
}

void deliver(std::string text, const Arguments& arguments, Console& console,
             const OutputRecognizer& is_generated) {
  const std::string path = arguments.value(output_option).value_or("-");
  if (path == "-") {
    console.flush();
    console.out() = std::move(text);
  } else if (console.status() != Status::failed) {
    require_generated_file(path, text, arguments, is_generated);
    replace_file({path, std::move(text)});
  }
}

void write_directory(const std::string& directory, const std::vector<TextFile>& files,
                     std::span<const std::string> inputs, const Arguments& arguments,
                     const OutputRecognizer& is_generated) {
  for (const TextFile& file : files) {
    const std::string path = directory + "/" + file.path;
    // A symbolic link is itself replaced, so its target loses nothing.
    const auto status = os::find(path, os::Links::keep);
    if (status && status->type == os::FileType::regular) {
      if (is_compiled(path)) {
        refuse_replacing_input(path, inputs);
      }
      require_generated_file(path, file.text, arguments, is_generated);
    }
  }
  replace_files(directory, files);
}

}  // namespace jnisym::cli
