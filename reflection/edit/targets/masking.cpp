#include "edit/targets/masking.h"

#include "base/characters.h"
#include "edit/targets/secrets.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

bool isWordByte(char byte)
{
    return isDigit(byte) || isLower(byte) || isUpper(byte);
}

} // namespace

std::size_t findSecret(std::string_view text, std::string_view secret, std::size_t from)
{
    for (; !secret.empty() && (from = text.find(secret, from)) != notFound; ++from) {
        const std::size_t end = from + secret.size();
        if (secret.size() >= shortestUnambiguous
            || ((from == 0 || !isWordByte(text[from - 1]))
                && (end == text.size() || !isWordByte(text[end]))))
            return from;
    }
    return notFound;
}

void maskTexts(std::string& text, std::vector<std::string> secrets, std::size_t shortest)
{
    std::ranges::sort(secrets, std::greater(), &std::string::size);
    for (const std::string& secret : secrets) {
        if (secret.size() < shortest)
            break;
        for (std::size_t at = 0; (at = findSecret(text, secret, at)) != notFound;
             at += secretMask.size())
            text.replace(at, secret.size(), secretMask);
    }
}

} // namespace inspeqt::detail
