#pragma once

#include <inspeqt/annotations.h>

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace keyring {

IQ_STRUCT()
struct Ticket
{
    IQ_PROPERTY()
    std::string holder = "ann";
    IQ_PROPERTY(PasswordField)
    std::string code = "sesame-ticket";
};

IQ_STRUCT()
struct Keyring
{
    IQ_PROPERTY(Validator = checkTitle)
    std::string title = "Home";
    IQ_PROPERTY(PasswordField, NoPreview, Setter)
    std::string password = "sesame";
    IQ_PROPERTY(PasswordField)
    int tries = 0;
    IQ_PROPERTY(PasswordField)
    std::map<std::string, std::vector<int>> doors = {{"sesame-door", {1}}};
    IQ_PROPERTY()
    std::map<std::string, std::vector<int>> rooms = {{"hall", {1}}};
    IQ_PROPERTY()
    Ticket ticket;

    IQ_FUNCTION(CallInEditor)
    std::string address() const { return "ann:" + password + "@home"; }
    IQ_FUNCTION(CallInEditor)
    std::string renew()
    {
        const std::string old = password;
        password = "4711-new";
        return "from " + old + " to " + password;
    }
    IQ_FUNCTION(CallInEditor)
    Ticket issue() const { return {title, "sesame-issued"}; }
    IQ_FUNCTION(CallInEditor)
    void logIn(IQ_PARAM(PasswordField) const std::string& code) const
    {
        throw std::runtime_error("neither " + password + " nor " + code + " was taken");
    }
    IQ_FUNCTION(CallInEditor)
    int count() const { return static_cast<int>(rooms.size()) - 1; }

    std::string checkTitle(const std::string& value) const
    {
        return value.empty() ? "use a title, such as " + ticket.code : "";
    }
    void setPassword(const std::string& value)
    {
        if (isLocked)
            throw std::runtime_error("too late for " + value);
        password = value;
    }
    bool isLocked = false;
};

} // namespace keyring
