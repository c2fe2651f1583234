#pragma once

#include <inspeqt/annotations.h>
#include <inspeqt/reflection.h>

#include <QUndoStack>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace scene {

IQ_STRUCT(Editor = "Vector")
struct Spot
{
    bool operator==(const Spot&) const = default;

    IQ_PROPERTY()
    int x = 0;
    IQ_PROPERTY()
    int y = 0;
};

IQ_STRUCT()
struct Crate
{
    bool operator==(const Crate&) const = default;

    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY()
    int mass = 1;
    IQ_PROPERTY()
    bool isOpen = false;
};

IQ_STRUCT()
struct Room
{
    bool operator==(const Room&) const = default;
    static bool isEven(int value) { return value % 2 == 0; }
    inspeqt::Result checkDoors(int value) const
    {
        return isEven(value) ? inspeqt::Result() : inspeqt::Result::failure("doors come in pairs");
    }
    IQ_FUNCTION(CallInEditor)
    int warm() { return heat += 5; }

    IQ_PROPERTY(ClampMax = 500)
    int heat = 20;
    IQ_PROPERTY(Validator = checkDoors)
    int doors = 2;
    IQ_PROPERTY()
    Spot lamp;
    IQ_PROPERTY()
    std::vector<Crate> crates = {{"a", 1}, {"b", 2}, {"c", 3}};
    IQ_PROPERTY()
    std::vector<int> steps = {1, 2, 3};
    IQ_PROPERTY()
    std::map<std::string, int> stock = {{"nails", 7}};
    IQ_PROPERTY()
    std::optional<Crate> spare;
    IQ_PROPERTY(PasswordField)
    std::string code = "opensesame";
};

IQ_STRUCT(Editor = "Color")
struct Paint
{
    bool operator==(const Paint&) const = default;

    IQ_PROPERTY()
    float r = 1;
    IQ_PROPERTY()
    float g = 1;
    IQ_PROPERTY()
    float b = 1;
};

IQ_STRUCT()
struct Shelf
{
    /// It has the shelf's address, and an `x` too.
    IQ_PROPERTY()
    Spot corner;
    IQ_PROPERTY()
    int x = 0;
    IQ_PROPERTY()
    std::vector<Spot> spots;
    IQ_PROPERTY()
    Paint paint;
};

/// Tells of each use of its accessors.
IQ_STRUCT()
struct Dial
{
    int level() const
    {
        ++reads;
        return m_level;
    }
    void setLevel(int value) { onSet ? onSet(value) : void(m_level = value); }

    IQ_PROPERTY(Getter, Setter)
    int m_level = 10;
    mutable int reads = 0;
    std::function<void(int)> onSet;
};

class EditCommand : public QUndoCommand
{
public:
    explicit EditCommand(const inspeqt::EditRequest& request)
        : QUndoCommand(QString::fromStdString(request.label()))
        , m_request(request)
    {
    }
    void redo() override { m_request.apply(); }
    void undo() override { m_request.undo(); }

private:
    inspeqt::EditRequest m_request;
};

/// Pushes a command for each commit, and gives this answer to all else.
inline inspeqt::EditHandler pushing(QUndoStack& stack, const inspeqt::EditAnswer& toPreviews)
{
    return [&stack, toPreviews](const inspeqt::EditRequest& request) {
        if (request.phase() != inspeqt::EditPhase::Commit)
            return toPreviews;
        stack.push(new EditCommand(request));
        return inspeqt::EditAnswer::done();
    };
}

/// Keeps each request, and gives it this answer.
inline inspeqt::EditHandler keeping(std::vector<inspeqt::EditRequest>& requests,
                                    const inspeqt::EditAnswer& answer)
{
    return [&requests, answer](const inspeqt::EditRequest& request) {
        requests.push_back(request);
        return answer;
    };
}

/// Keeps each commit to answer it later, and lets all else proceed.
inline inspeqt::EditHandler puttingOff(std::vector<inspeqt::EditRequest>& commits)
{
    return [&commits](const inspeqt::EditRequest& request) {
        if (request.phase() != inspeqt::EditPhase::Commit)
            return inspeqt::EditAnswer::proceed();
        commits.push_back(request);
        return inspeqt::EditAnswer::later();
    };
}

/// A session that keeps its records and its changes.
struct Watched : inspeqt::EditSession
{
    template <class... Objects>
    explicit Watched(Objects&... objects)
        : EditSession({inspeqt::Target::borrow(objects)...})
    {
        setUndoSink([this](const inspeqt::UndoRecord& record) { records.push_back(record); });
        setChangeListener([this](const inspeqt::Change& change) { changes.push_back(change); });
    }

    std::vector<inspeqt::UndoRecord> records;
    std::vector<inspeqt::Change> changes;
};

inline int numberIn(const inspeqt::Value& value)
{
    return value.as<int>() ? *value.as<int>() : -999;
}

} // namespace scene
