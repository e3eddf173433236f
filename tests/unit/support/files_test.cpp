#include <filesystem>
#include <thread>

#include "../testing.hpp"
#include "support/bytes/byte_source.hpp"
#include "support/replace_files.hpp"
#include "support/system/os.hpp"

namespace jnisym::testing {
namespace {

class TemporaryFolder {
public:
  TemporaryFolder() { std::filesystem::create_directory(path_); }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder(TemporaryFolder&&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(TemporaryFolder&&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::string file(const std::string& name) const { return (path_ / name).string(); }

private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / formatted("jnisym-unit-{}", os::process_id());
};

TEST_CASE("a file that shrinks after it was opened gives an error", "[files]") {
  const TemporaryFolder folder;
  replace_file({folder.file("x"), std::string(1000, 'x')});
  const ByteSource source = ByteSource::open(folder.file("x"));
  std::filesystem::resize_file(folder.file("x"), 10);
  CHECK_THROWS_WITH(source.read(0, source.size(), "data"), "the file shrank while it was read");
}

TEST_CASE("parallel updates of one file lose nothing", "[files]") {
  const TemporaryFolder folder;
  const auto add_many = [&] {
    for (int count = 0; count < 50; ++count) {
      update_file(folder.file("x"), [](std::optional<std::string_view> old_text) {
        std::this_thread::yield();
        return std::string{old_text.value_or("")} + "x";
      });
    }
  };
  std::thread other{add_many};
  add_many();
  other.join();
  CHECK(os::status(folder.file("x")).size == 100);
}

TEST_CASE("an update goes through a link, and one that throws changes nothing", "[files]") {
  const TemporaryFolder folder;
  std::filesystem::create_symlink("real", folder.file("link"));
  update_file(folder.file("link"), [](auto /*old_text*/) { return "text"; });
  const auto refuse_update = [](auto /*old_text*/) -> std::string {
    throw InputError{{}, "refused"};
  };
  CHECK_THROWS_AS(update_file(folder.file("link"), refuse_update), InputError);
  CHECK(std::filesystem::is_symlink(folder.file("link")));
  CHECK(os::status(folder.file("real")).size == 4);
}

}  // namespace
}  // namespace jnisym::testing
