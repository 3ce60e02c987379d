#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>

namespace caffeine {

struct HttpReply {
  unsigned status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string text;
  std::shared_ptr<std::FILE> file;  ///< If set, it is the body, in place of `text`.
};

/// Answers a GET of a path. It is called on several threads, and may be slow.
using RequestHandler = std::function<HttpReply(const std::string& path)>;

struct Listening {
  int port = 0;            ///< 0 picks a free one.
  bool is_shared = false;  ///< With every user of this machine. Else only our own is served.
};

/// Serves on 127.0.0.1 until it is asked to stop. Throws an InputError if the port cannot be had.
void serve(const RequestHandler& handler, const Listening& listening,
           const std::function<void(int port)>& on_listening, const std::stop_token& stop);

}  // namespace caffeine
