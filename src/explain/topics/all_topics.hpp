#pragma once

#include <algorithm>
#include <array>

#include "explain/topics/agent_topics.hpp"
#include "explain/topics/frame_topics.hpp"
#include "explain/topics/last_resort_topics.hpp"
#include "explain/topics/library_topics.hpp"
#include "explain/topics/linking_topics.hpp"
#include "explain/topics/loader_topics.hpp"
#include "explain/topics/misuse_topics.hpp"

namespace jnisym {

template <std::size_t... sizes>
consteval auto joined_topics(const std::array<Topic, sizes>&... tables) {
  std::array<Topic, (sizes + ...)> all{};
  auto end = all.begin();
  ((end = std::copy(tables.begin(), tables.end(), end)), ...);
  return all;
}

/// In the order in which they are tried. One message often quotes another, and then the inner one
/// is the cause. So what a loader says comes before what a JVM says of a library, and a failed
/// lookup before the misuse that follows.
inline constexpr auto all_topics =
    joined_topics(topics::loader, topics::library, topics::linking, topics::agent, topics::misuse,
                  topics::frame, topics::last_resort);

}  // namespace jnisym
