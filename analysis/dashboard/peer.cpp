#include "analysis/dashboard/peer.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>

#include "engine/trace/process/descriptor.hpp"

namespace caffeine {
namespace {

constexpr const char* asking_for_peer = "cannot ask the kernel who is connected";

template <typename Body>
struct NetlinkMessage {
  nlmsghdr header;
  Body body;
};

sockaddr_in address_of(int connection, const auto& get_name) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  checked(get_name(connection, reinterpret_cast<sockaddr*>(&address), &size), asking_for_peer);
  return address;
}

}  // namespace

// See sock_diag(7). SO_PEERCRED would say the same, but not for TCP.
std::optional<uid_t> peer_user(int connection) {
  const sockaddr_in own = address_of(connection, getsockname);
  const sockaddr_in peer = address_of(connection, getpeername);
  const NetlinkMessage<inet_diag_req_v2> question{
      {.nlmsg_len = sizeof question,
       .nlmsg_type = SOCK_DIAG_BY_FAMILY,
       .nlmsg_flags = NLM_F_REQUEST},
      {.sdiag_family = AF_INET,
       .sdiag_protocol = IPPROTO_TCP,
       .id = {.idiag_sport = peer.sin_port,
              .idiag_dport = own.sin_port,
              .idiag_src = {peer.sin_addr.s_addr},
              .idiag_dst = {own.sin_addr.s_addr},
              .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}}}};
  const Descriptor kernel(
      checked(socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG), asking_for_peer));
  checked(::send(kernel.get(), &question, sizeof question, 0), asking_for_peer);
  NetlinkMessage<inet_diag_msg> reply{};
  checked(recv(kernel.get(), &reply, sizeof reply, 0), asking_for_peer);
  // For a socket that is gone, the kernel may name one that listens on its port. One that is
  // closing has no inode, and passes for root's.
  const bool is_open = reply.header.nlmsg_type == SOCK_DIAG_BY_FAMILY &&
                       reply.body.id.idiag_dport == own.sin_port && reply.body.idiag_inode != 0;
  return is_open ? std::optional(reply.body.idiag_uid) : std::nullopt;
}

}  // namespace caffeine
