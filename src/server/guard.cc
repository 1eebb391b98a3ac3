#include "server/guard.h"

#include <arpa/inet.h>
#include <openssl/crypto.h>

#include <ranges>

#include "wherein/base/error.h"
#include "wherein/photo/text.h"

namespace wherein::server {
namespace {

std::string_view WithoutPort(std::string_view host) {
  if (host.starts_with('[') && host.contains(']')) return host.substr(1, host.find(']') - 1);
  return host.substr(0, host.find(':'));
}

bool SameSecret(std::string_view given, std::string_view secret) {
  return given.size() == secret.size() && CRYPTO_memcmp(given.data(), secret.data(), secret.size()) == 0;
}

bool HasCookie(std::string_view cookies, std::string_view cookie) {
  return std::ranges::any_of(std::views::split(cookies, ';'),
                             [&](auto given) { return SameSecret(Trimmed(std::string_view(given)), cookie); });
}

bool OpensPage(const Request& request) { return request.method == "GET" && !request.path.starts_with("/api/"); }

// Other sites may link to the page, and do nothing else.
bool ComesFromAnotherSite(const Request& request) {
  const std::string host = LowerAscii(request.Header("host"));
  const std::string origin = LowerAscii(request.Header("origin"));
  if (request.headers.contains("origin") && origin != "http://" + host && origin != "https://" + host) return true;
  const std::string site = request.Header("sec-fetch-site");
  if (site.empty() || site == "same-origin" || site == "none") return false;
  return !OpensPage(request) || request.Header("sec-fetch-mode") != "navigate";
}

}  // namespace

bool IsLoopback(std::string_view host) {
  const std::string name = LowerAscii(host);
  in_addr four{};
  if (inet_pton(AF_INET, name.c_str(), &four) == 1) return ntohl(four.s_addr) >> 24 == IN_LOOPBACKNET;
  in6_addr six{};
  if (inet_pton(AF_INET6, name.c_str(), &six) == 1) return IN6_IS_ADDR_LOOPBACK(&six);
  return name == "localhost";
}

std::optional<Reply> Guard::Intercept(const Request& request) const {
  // A site whose name is pointed at this machine sends that name. With a token, the token keeps it out.
  if (token.empty() && !IsLoopback(WithoutPort(request.Header("host")))) {
    return ErrorReply(403, "this server answers only to localhost; `wherein serve --host` shares it under other names");
  }
  if (ComesFromAnotherSite(request)) return ErrorReply(403, "other sites may not use this server");
  if (token.empty()) return std::nullopt;

  const std::string cookie = Format("wherein_{}={}", port, token);
  if (OpensPage(request) && SameSecret(request.Text("token"), token)) {
    return Reply{.status = 303,
                 .headers = {{"Location", "/"}, {"Set-Cookie", cookie + "; Path=/; HttpOnly; SameSite=Lax"}}};
  }
  if (SameSecret(request.Header("authorization"), "Bearer " + token) || HasCookie(request.Header("cookie"), cookie)) {
    return std::nullopt;
  }
  constexpr std::string_view kAdvice =
      "this server needs its token: open the whole address that `wherein serve` printed";
  Reply refusal = ErrorReply(401, kAdvice);
  if (OpensPage(request)) refusal = {.status = 401, .type = "text/plain; charset=utf-8", .body = std::string(kAdvice)};
  refusal.headers["WWW-Authenticate"] = "Bearer";
  return refusal;
}

}  // namespace wherein::server
