#include "analysis/dashboard/server.hpp"

#include <fmt/core.h>

#include <utility>  // Asio 1.81 uses it without including it.

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>

#include "analysis/dashboard/peer.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr auto timeout = 10s;  // For a whole request, and for each piece of a reply.
constexpr uint32_t longest_header = 16 * 1024;
constexpr int handler_threads = 4;

using Request = http::request<http::empty_body>;

struct Service {
  const RequestHandler& handler;
  bool is_shared;
  asio::thread_pool workers{handler_threads};
};

/// A page from elsewhere can point its own host name at 127.0.0.1, but then it sends that name.
/// Any port will do, since a tunnel has its own.
bool names_loopback(std::string_view host) {
  const size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && parse_integer(host.substr(colon + 1)))
    host = host.substr(0, colon);
  return host == "127.0.0.1" || host == "[::1]" || beast::iequals(host, "localhost");
}

HttpReply refusal(unsigned status, const char* reason) {
  return {.status = status, .text = reason};
}

awaitable<HttpReply> answer(const Service& service, const Request& request, int connection) {
  if (request.count(http::field::host) != 1 || !names_loopback(request[http::field::host]))
    co_return refusal(403, "Open the dashboard as 127.0.0.1 or localhost.\n");
  if (request.method() != http::verb::get && request.method() != http::verb::head)
    co_return refusal(405, "The dashboard is read-only.\n");
  const std::string target(request.target());
  try {
    if (!service.is_shared && peer_user(connection) != geteuid()) {
      co_return refusal(403,
                        "This dashboard is only for the user who started it, unless that user "
                        "adds --share.\n");
    }
    co_return service.handler(target.substr(0, target.find('?')));
  } catch (const std::exception& error) {
    co_return refusal(500, error.what());
  }
}

awaitable<void> send_piece(beast::tcp_stream& stream, std::string_view bytes) {
  stream.expires_after(timeout);
  co_await asio::async_write(stream, asio::buffer(bytes), use_awaitable);
}

std::string header_of(const HttpReply& reply, size_t size) {
  http::response<http::empty_body> response(static_cast<http::status>(reply.status), 11);
  response.set(http::field::content_type, reply.type);
  response.set(http::field::cache_control, "no-store");
  response.set(http::field::allow, "GET, HEAD");
  response.set("X-Content-Type-Options", "nosniff");
  response.set("Cross-Origin-Resource-Policy", "same-origin");
  response.content_length(size);
  response.keep_alive(false);
  return (std::ostringstream() << response.base()).str();
}

awaitable<void> send(beast::tcp_stream& stream, const HttpReply& reply, bool with_body) {
  const int file = reply.file ? fileno(reply.file.get()) : -1;
  const size_t size = reply.file ? lseek(file, 0, SEEK_END) : reply.text.size();
  std::string piece = header_of(reply, size);
  co_await send_piece(stream, piece);
  for (size_t sent = 0; with_body && sent < size; sent += piece.size()) {
    piece.resize(std::min<size_t>(size - sent, 64 * 1024));
    if (!reply.file) {
      reply.text.copy(piece.data(), piece.size(), sent);
    } else if (pread(file, piece.data(), piece.size(), sent) != std::ssize(piece)) {
      break;
    }
    co_await send_piece(stream, piece);
  }
}

/// Closing with input unread would reset the connection, and the client could lose the reply.
awaitable<void> close_gently(beast::tcp_stream& stream) {
  stream.socket().shutdown(tcp::socket::shutdown_send);
  stream.expires_after(1s);
  std::array<char, 4096> ignored{};
  for (;;) co_await stream.async_read_some(asio::buffer(ignored), use_awaitable);
}

/// One request and its reply. A client that is slow or gone ends it with an exception.
awaitable<void> converse(beast::tcp_stream stream, Service& service) {
  beast::flat_buffer buffer(2 * longest_header);
  http::request_parser<http::empty_body> parser;
  parser.header_limit(longest_header);
  stream.expires_after(timeout);
  const auto [error, size] =
      co_await http::async_read_header(stream, buffer, parser, asio::as_tuple(use_awaitable));
  if (error == beast::error::timeout) co_return;

  HttpReply reply;
  if (error == http::error::header_limit) {
    reply = refusal(431, "The request is too long.\n");
  } else if (error) {
    reply = refusal(400, "This is not a request that the dashboard takes.\n");
  } else {
    const int connection = stream.socket().native_handle();
    reply = co_await asio::co_spawn(service.workers, answer(service, parser.get(), connection),
                                    use_awaitable);
  }
  co_await send(stream, reply, parser.get().method() != http::verb::head);
  co_await close_gently(stream);
}

awaitable<void> accept(tcp::acceptor& acceptor, Service& service) {
  asio::steady_timer pause(acceptor.get_executor());
  for (;;) {
    auto [error, socket] = co_await acceptor.async_accept(asio::as_tuple(use_awaitable));
    if (error) {  // Out of descriptors, until idle clients have timed out.
      pause.expires_after(100ms);
      co_await pause.async_wait(use_awaitable);
    } else {
      asio::co_spawn(acceptor.get_executor(),
                     converse(beast::tcp_stream(std::move(socket)), service), asio::detached);
    }
  }
}

tcp::acceptor listen_on(asio::io_context& context, int port) {
  try {
    return {context, tcp::endpoint(asio::ip::address_v4::loopback(), port)};
  } catch (const boost::system::system_error& error) {
    throw InputError(fmt::format("cannot listen on port {}: {}", port, error.code().message()),
                     "choose another with --port; 0 picks a free one");
  }
}

}  // namespace

void serve(const RequestHandler& handler, const Listening& listening,
           const std::function<void(int port)>& on_listening, const std::stop_token& stop) {
  asio::io_context context;
  Service service{handler, listening.is_shared};
  tcp::acceptor acceptor = listen_on(context, listening.port);
  on_listening(acceptor.local_endpoint().port());
  asio::co_spawn(context, accept(acceptor, service), asio::detached);
  while (!stop.stop_requested()) context.run_for(100ms);
}

}  // namespace caffeine
