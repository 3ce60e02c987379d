#include "engine/trace/process/supervisor_channel.hpp"

#include <sys/socket.h>

#include <cstring>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

/// The text that follows holds the program, the folder, the arguments and the environment, each
/// ended by a zero byte. An order to stop has none.
struct Header {
  size_t text_size = 0;
  size_t argument_count = 0;
  Duration timeout{};
  uint64_t memory_limit = 0;
  bool spares_daemons = false;
  Duration cpu_limit{};
};

using Streams = std::array<int, 3>;

/// A header, and room for the descriptors that travel with it.
struct Envelope {
  Header header;
  iovec data{&header, sizeof header};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Streams))> control{};
  msghdr message{.msg_iov = &data,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
};

bool send_all(int socket, const void* data, size_t size) {
  for (const char* next = static_cast<const char*>(data); size > 0;) {
    const ssize_t sent = TEMP_FAILURE_RETRY(send(socket, next, size, MSG_NOSIGNAL));
    if (sent < 0) return false;
    next += sent;
    size -= sent;
  }
  return true;
}

bool receive_all(int socket, void* data, size_t size) {
  return TEMP_FAILURE_RETRY(recv(socket, data, size, MSG_WAITALL)) == static_cast<ssize_t>(size);
}

}  // namespace

bool send_launch(int socket, const Launch& launch, const Streams& streams) {
  std::string text;
  const auto append = [&](const std::string& field) { text.append(field.c_str()).push_back('\0'); };
  append(launch.program);
  append(launch.folder);
  for (const std::string& argument : launch.arguments) append(argument);
  for (const std::string& variable : launch.environment) append(variable);

  Envelope envelope{{text.size(), launch.arguments.size(), launch.timeout, launch.memory_limit,
                     launch.spares_daemons, launch.cpu_limit}};
  cmsghdr* const rights = CMSG_FIRSTHDR(&envelope.message);
  *rights = {
      .cmsg_len = CMSG_LEN(sizeof streams), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  std::memcpy(CMSG_DATA(rights), streams.data(), sizeof streams);
  return TEMP_FAILURE_RETRY(sendmsg(socket, &envelope.message, MSG_NOSIGNAL)) == sizeof(Header) &&
         send_all(socket, text.data(), text.size());
}

bool send_stop(int socket) {
  const Header header;
  return send_all(socket, &header, sizeof header);
}

std::optional<SupervisorOrder> receive_order(int socket) {
  Envelope envelope;
  if (recvmsg(socket, &envelope.message, MSG_WAITALL | MSG_CMSG_CLOEXEC) != sizeof(Header))
    return std::nullopt;
  const Header& header = envelope.header;
  if (header.text_size == 0) return SupervisorOrder{};

  const cmsghdr* const rights = CMSG_FIRSTHDR(&envelope.message);
  if (rights == nullptr || (envelope.message.msg_flags & MSG_CTRUNC) != 0) return std::nullopt;
  Streams streams{};
  std::memcpy(streams.data(), CMSG_DATA(rights), sizeof streams);
  SupervisorOrder order{
      .streams = {Descriptor(streams[0]), Descriptor(streams[1]), Descriptor(streams[2])}};

  std::string text(header.text_size, '\0');
  if (!receive_all(socket, text.data(), text.size())) return std::nullopt;
  text.pop_back();
  const std::vector<std::string_view> fields = split(text, '\0');
  const auto environment = fields.begin() + 2 + static_cast<std::ptrdiff_t>(header.argument_count);
  order.launch = {fields[0],
                  {fields.begin() + 2, environment},
                  fields[1],
                  {environment, fields.end()},
                  header.timeout,
                  header.memory_limit,
                  header.spares_daemons,
                  header.cpu_limit};
  return order;
}

bool send_ending(int socket, const Ending& ending) {
  return send_all(socket, &ending, sizeof ending);
}

std::optional<Ending> receive_ending(int socket) {
  Ending ending;
  return receive_all(socket, &ending, sizeof ending) ? std::optional(ending) : std::nullopt;
}

}  // namespace caffeine
