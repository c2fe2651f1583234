#pragma once

// Every secret here has "sesame" or "4711" in it.

#include <inspeqt/annotations.h>

#include <map>
#include <set>
#include <string>
#include <vector>

namespace vault {

IQ_ENUM()
enum class Word { Plain, Opensesame };

IQ_STRUCT()
struct Login
{
    IQ_PROPERTY()
    std::string user = "sesame-user";
    IQ_PROPERTY()
    int port = 4711;
};

IQ_STRUCT()
struct Account
{
    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY(PasswordField, Validator = checkPin)
    int pin = 4711;

    std::string checkPin(const int& value) const
    {
        return value % 2 == 0 ? "the even " + std::to_string(value) + " is too easy" : "";
    }
};

IQ_STRUCT()
struct Safe
{
    IQ_PROPERTY(Validator = checkTitle)
    std::string title = "Bank";
    IQ_PROPERTY(PasswordField, Validator = checkPassword)
    std::string password = "sesame";
    IQ_PROPERTY(PasswordField, ClampMax = 4711)
    short pin = 4711;
    IQ_PROPERTY(PasswordField)
    Word word = Word::Opensesame;
    IQ_PROPERTY(PasswordField)
    Login login;
    IQ_PROPERTY(PasswordField)
    std::map<std::string, int> tokens = {{"sesame", 4711}};
    IQ_PROPERTY(PasswordField)
    std::set<int> numbers = {4711};
    IQ_PROPERTY(PasswordField, Validator = checkPhrases)
    std::vector<std::string> phrases = {"sesame"};
    IQ_PROPERTY()
    Account account;

    std::string checkTitle(const std::string& value) const
    {
        return value.empty() ? "use a title, such as " + password : "";
    }
    std::string checkPassword(const std::string& value) const
    {
        return value.size() > 10 ? value + " is too long" : "";
    }
    std::string checkPhrases(const std::vector<std::string>& value) const
    {
        return value.size() > 1 ? "no room for " + value.back() : "";
    }
};

/// Nothing here is secret unless a provider or a schema says so.
IQ_STRUCT()
struct Setting
{
    IQ_PROPERTY()
    std::string key;
    IQ_PROPERTY()
    std::string value;
};

IQ_STRUCT()
struct Settings
{
    IQ_PROPERTY(TitleProperty = "value")
    std::vector<Setting> rows = {{"a", "middle"}, {"b", "a-sesame"}, {"c", "zebra"}};
};

} // namespace vault
