#include <ranges>

#include "cli/args/commands.hpp"
#include "cli/io/json.hpp"
#include "cli/io/reading.hpp"
#include "support/printable.hpp"
#include "support/system/task_pool.hpp"

namespace jnisym::cli::members_command {
namespace {

using namespace std::string_view_literals;

constexpr std::array options{only_option, release_option, json_option};

/// Output is written after each round, so a large product's members are never all in memory.
constexpr std::size_t classes_per_round = 2048;

void sort_members(MemberList& list) {
  std::ranges::sort(list.members, {}, [](const ListedMember& member) {
    return std::tie(member.name, member.descriptor);
  });
}

std::string_view kind_of(const ListedMember& member) {
  return member.kind == ListedMember::Kind::field ? "field" : "method";
}

std::string columns_of(MemberList list) {
  sort_members(list);
  const std::string owner = printable(list.owner.internal_form()) + '\t';
  std::size_t size = 0;
  for (const ListedMember& member : list.members) {
    size += owner.size() + member.name.size() + member.descriptor.size() +
            sizeof "\t\tinstance\tmethod";
  }
  std::string out;
  out.reserve(size);
  for (const ListedMember& member : list.members) {
    append_printable(out += owner, member.name);
    append_printable(out += '\t', member.descriptor);
    out += member.is_static ? "\tstatic\t"sv : "\tinstance\t"sv;
    out.append(kind_of(member)) += '\n';
  }
  return out;
}

std::string json_of(MemberList list) {
  sort_members(list);
  std::string out;
  for (const ListedMember& member : list.members) {
    Json json{out};
    json.object().name("class", list.owner.internal_form()).name("name", member.name);
    json.name("descriptor", member.descriptor).boolean("static", member.is_static);
    json.text("kind", kind_of(member)).end_object();
    out += '\n';
  }
  return out;
}

using Describe = std::string (*)(MemberList);

struct Listing {
  std::string text;
  std::vector<Error> errors;
};

/// A listing for each class that the scan has not described, in order.
std::vector<Listing> describe_the_rest(std::span<const FoundClass* const> classes,
                                       Describe describe) {
  auto rest = std::ranges::to<std::vector>(classes);
  std::erase_if(rest, [](const FoundClass* found) { return found->description != nullptr; });
  const auto read_again = [&](std::size_t at) {
    try {
      return Listing{describe(list_members(rest[at]->read_declaration())), {}};
    } catch (const Error& error) {
      return Listing{{}, {error}};
    }
  };
  return make_in_parallel(rest.size(), read_again, {});
}

void run(const Arguments& arguments, Console& console) {
  const Describe describe = arguments.has(json_option) ? json_of : columns_of;
  const Inputs inputs = read_and_report(
      input_paths(arguments),
      {.classes = true, .describe = arguments.has(only_option) ? nullptr : describe}, arguments,
      console);
  list_failures(inputs.errors, arguments, console);
  std::vector<const FoundClass*> classes = selected_found_classes(inputs, arguments, console);
  // Most archives are nearly in order, which a merge sort gains from.
  std::ranges::stable_sort(
      classes, {}, [](const FoundClass* found) -> const ClassName& { return found->type.name; });
  for (std::span left{classes}; !left.empty();) {
    const auto round = left.first(std::min(left.size(), classes_per_round));
    left = left.subspan(round.size());
    const std::vector<Listing> listings = describe_the_rest(round, describe);
    for (auto listing = listings.begin(); const FoundClass* found : round) {
      if (found->description) {
        console.out() += *found->description;
      } else {
        console.out() += listing->text;
        list_failures(listing->errors, arguments, console);
        report(listing->errors, {}, console);
        ++listing;
      }
      console.flush_if_full();
    }
  }
}

}  // namespace

constexpr Command definition{
    .name = "members",
    .summary = "list methods and fields with their descriptors, as javap -s does",
    .usage = "[OPTION]... INPUT...",
    .description = R"(
Prints the class, name, descriptor, static or instance, and method or field of
every member, private ones too, sorted and with tabs between. The first three
are the strings that FindClass, GetMethodID and GetFieldID take.)",
    .options = options,
    .examples =
        "$ jnisym members app.jar --only com.ex.Lib\n"
        "com/ex/Lib\tadd\t(II)I\tstatic\tmethod\n"
        "com/ex/Lib\tget_x\t(J)I\tstatic\tmethod",
    .run = run,
    .completion = Completion::files,
};

}  // namespace jnisym::cli::members_command
