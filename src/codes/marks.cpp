#include "codes/marks.hpp"

#include "codes/parsing/number.hpp"
#include "jnisym/support/text.hpp"
#include "support/printable.hpp"

namespace jnisym {
namespace {

constexpr std::string_view without_id = "[<mark>]";
constexpr std::string_view before_id = "[<mark with id ";
constexpr std::string_view after_id = ">]";

struct Mark {
  std::string_view name;
  unsigned since = 11;
};

// A JDK numbers the marks that it has from 1, in this order. The Z_BARRIER marks are x86-64's.
constexpr auto marks = std::to_array<Mark>({
    {"VERIFIED_ENTRY"},
    {"UNVERIFIED_ENTRY"},
    {"OSR_ENTRY"},
    {"EXCEPTION_HANDLER_ENTRY"},
    {"DEOPT_HANDLER_ENTRY"},
    {"FRAME_COMPLETE"},
    {"ENTRY_BARRIER_PATCH", 21},
    {"INVOKEINTERFACE"},
    {"INVOKEVIRTUAL"},
    {"INVOKESTATIC"},
    {"INVOKESPECIAL"},
    {"INLINE_INVOKE"},
    {"POLL_NEAR"},
    {"POLL_RETURN_NEAR"},
    {"POLL_FAR"},
    {"POLL_RETURN_FAR"},
    {"CARD_TABLE_ADDRESS"},
    {"CARD_TABLE_SHIFT"},
    {"HEAP_TOP_ADDRESS"},
    {"HEAP_END_ADDRESS"},
    {"NARROW_KLASS_BASE_ADDRESS"},
    {"NARROW_OOP_BASE_ADDRESS"},
    {"CRC_TABLE_ADDRESS"},
    {"LOG_OF_HEAP_REGION_GRAIN_BYTES"},
    {"INLINE_CONTIGUOUS_ALLOCATION_SUPPORTED"},
    {"DEOPT_MH_HANDLER_ENTRY", 17},
    {"VERIFY_OOPS", 17},
    {"VERIFY_OOP_BITS", 17},
    {"VERIFY_OOP_MASK", 17},
    {"VERIFY_OOP_COUNT_ADDRESS", 17},
    {"Z_BARRIER_RELOCATION_FORMAT_LOAD_GOOD_BEFORE_SHL", 25},
    {"Z_BARRIER_RELOCATION_FORMAT_LOAD_BAD_AFTER_TEST", 25},
    {"Z_BARRIER_RELOCATION_FORMAT_MARK_BAD_AFTER_TEST", 25},
    {"Z_BARRIER_RELOCATION_FORMAT_STORE_GOOD_AFTER_CMP", 25},
    {"Z_BARRIER_RELOCATION_FORMAT_STORE_BAD_AFTER_TEST", 25},
    {"Z_BARRIER_RELOCATION_FORMAT_STORE_GOOD_AFTER_OR", 25},
    {"Z_BARRIER_RELOCATION_FORMAT_STORE_GOOD_AFTER_MOV", 25},
});

template <typename Test>
Expected<const MarkId*> agreed_row(std::span<const MarkId> rows, const Test& matches) {
  const auto first = std::ranges::find_if(rows, matches);
  const auto differs = [&](const MarkId& row) {
    return matches(row) && (row.id != first->id || row.name != first->name);
  };
  if (std::none_of(first, rows.end(), differs)) {
    return first == rows.end() ? nullptr : &*first;
  }
  std::vector<std::string> readings;
  for (const MarkId& row : rows) {
    if (matches(row)) {
      readings.push_back(formatted("{} is {} in JDK {}", row.id, row.name, row.jdk));
    }
  }
  return make_error({}, "this mark differs between JDKs, so choose one with --jdk: {}",
                    joined(readings, ", "));
}

}  // namespace

MarkTable::MarkTable(std::optional<std::int64_t> jdk) {
  for (const unsigned release : mark_jdks) {
    if (jdk.value_or(release) != release) {
      continue;
    }
    rows_.push_back({release, "INVOKE_INVALID", -1});
    std::int64_t id = 0;
    for (const Mark& mark : marks) {
      if (mark.since <= release) {
        rows_.push_back({release, mark.name, ++id});
      }
    }
  }
  if (jdk && rows_.empty()) {
    throw InputError{in_text(std::to_string(*jdk), 0),
                     "mark ids are known for JDK 11, 17, 21 and 25"};
  }
}

Expected<const MarkId*> MarkTable::find_id(std::int64_t id) const {
  return agreed_row(rows_, [&](const MarkId& row) { return row.id == id; });
}

Expected<const MarkId*> MarkTable::find_name(std::string_view name) const {
  std::string spelled = replaced(name, '-', '_');
  std::ranges::transform(spelled, spelled.begin(), to_upper);
  std::string_view wanted = spelled;
  consume(wanted, "CODEINSTALLER::");
  consume(wanted, "MARKID_");
  return agreed_row(rows_, [&](const MarkId& row) { return row.name == wanted; });
}

Expected<MarkSite> parse_mark_site(std::string_view text) {
  const std::size_t bracket = text.find('[');
  auto parsed_offset = parse_number(text.substr(0, bracket));
  if (!parsed_offset) {
    return take_error(parsed_offset);
  }
  const auto offset = *parsed_offset;
  if (!offset) {
    return make_error(in_text(text, 0), "expected a code offset before '['");
  }
  std::string_view id = text.substr(bracket);
  if (id == without_id || id == "[<mar>]") {  // Older copies of the class misspell it.
    return MarkSite{*offset, {}};
  }
  if (!consume(id, before_id)) {
    return make_error(in_text(text, bracket), "expected [<mark>] or [<mark with id ID>]");
  }
  if (!id.ends_with(after_id) || id == after_id) {
    return make_error(in_text(text, text.size() - (id == after_id ? id.size() : 0)),
                      "expected an id and then '>]'");
  }
  id.remove_suffix(after_id.size());
  const auto number = id.size() <= 8 ? parse_digits(id, 16) : std::nullopt;
  return MarkSite{*offset,
                  number ? SiteId{as_jint(static_cast<std::int64_t>(*number))} : SiteId{id}};
}

void append_mark_site(std::string& out, const MarkSite& site) {
  append_decimal(out, site.offset);
  if (std::holds_alternative<std::monostate>(site.id)) {
    out += without_id;
    return;
  }
  out += before_id;
  if (const auto* number = std::get_if<std::int64_t>(&site.id)) {
    append_format(out, "{:x}", static_cast<std::uint32_t>(*number));
  } else {
    append_printable(out, std::get<std::string_view>(site.id));
  }
  out += after_id;
}

}  // namespace jnisym
