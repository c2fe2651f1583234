#pragma once

#include <inspeqt/propertyhandle.h>
#include <inspeqt/undorecord.h>

#include <cstdint>
#include <functional>

namespace inspeqt {

class Function;

namespace detail {
struct EditData;
struct RequestData;
struct RequestToken;
} // namespace detail

/// What a PropertyEdit does at its path. From Insert to Clear, the path is that of the container.
enum class EditOperation {
    Assign,    ///< Gives it a new value.
    Reset,     ///< Gives it its default, which is the new value.
    SetType,   ///< Gives an optional, a variant or a pointer a contentType(), or unsets it.
    Insert,    ///< Adds an element at index(), or an entry at key(), with the new value.
    Duplicate, ///< Copies the element or the entry at index() to newIndex(), or to newKey().
    Remove,    ///< Removes the element at index(), or the entry at key(), which has the old value.
    Move,      ///< Moves the element at index(), so that it is then at newIndex().
    RenameKey, ///< Moves the entry at key() to newKey().
    Resize,    ///< Gives an array newSize() elements.
    Clear,     ///< Empties the container.
    Call,      ///< Presses the button of function(). The new value holds its parameters.
    RunScript, ///< Runs the script whose source is the new text.
    Batch,     ///< Several edits, which are made together or not at all; see EditRequest::edits().
};

/// One operation at one path, in one or more objects. It never changes, copies are cheap, and any
/// thread may read it.
class IQ_REFLECTION_EXPORT PropertyEdit
{
public:
    /// What is to be done.
    EditOperation operation() const;
    /// Where, from each of targets(). It is empty for the objects themselves, and for a Batch.
    const std::string& path() const;
    /// The objects. For the rows of a table, that is the table's owner.
    const std::vector<Target>& targets() const;

    /// The value in one of targets() before the edit; in a gesture, before all of it. Invalid for a
    /// value that has pointers or setters inside, or no fixed type: use oldText() for those.
    Value oldValue(std::size_t target = 0) const;
    /// The value that it is to have, after clamps and validators. Invalid as oldValue() is.
    Value newValue(std::size_t target = 0) const;
    /// The old value as value text.
    std::string oldText(std::size_t target = 0) const;
    /// The new value as value text, as PropertyHandle::setText() takes it. Where newValue() is
    /// invalid, it may leave out members that stay. A Q_PROPERTY's RESET function gives none.
    std::string newText(std::size_t target = 0) const;
    /// Whether the values may hold a password. They are not masked, so keep them out of logs.
    bool isSecret() const;

    /// The element of an Insert, a Duplicate, a Remove or a Move.
    std::size_t index() const;
    /// Where a Move or a Duplicate puts it.
    std::size_t newIndex() const;
    /// The size after a Resize.
    std::size_t newSize() const;
    /// The entry of an Insert, a Remove or a RenameKey in a map or a set, as value text.
    const std::string& key() const;
    /// The key that a RenameKey or a Duplicate makes.
    const std::string& newKey() const;
    /// What a SetType gives the holder; null where it unsets it.
    const Type* contentType() const;
    /// The function of a Call; else null.
    const Function* function() const;

private:
    friend struct detail::EditData;
    explicit PropertyEdit(std::shared_ptr<const detail::EditData> data);

    std::shared_ptr<const detail::EditData> d;
};

/// What an EditHandler decides.
class IQ_REFLECTION_EXPORT EditAnswer
{
public:
    /// One for each of the functions below.
    enum class Kind { Proceed, Done, Refuse, Later };

    /// Inspeqt makes the edit, and records it for undo, as with no handler.
    static EditAnswer proceed();
    /// The host has seen to it, and Inspeqt writes and records nothing. A preview may be answered
    /// so and left undone. The row shows the warnings of `outcome`; a failure there is a refusal.
    static EditAnswer done(Result outcome = {});
    /// Nothing changes, and the row shows the cause.
    static EditAnswer refuse(std::string cause);
    /// The row is pending until EditRequest::answer() is called on a copy of the request. If the
    /// last copy is destroyed before that, the edit is refused.
    static EditAnswer later();

    /// Which function made it.
    Kind kind() const { return m_kind; }
    /// The refusal, or the warnings.
    const Result& result() const { return m_result; }

private:
    EditAnswer(Kind kind, Result result);

    Kind m_kind;
    Result m_result;
};

/// What an EditHandler is asked. Copies share their state, and may be kept for any time.
///
/// A gesture or a transaction comes as previews, and then one Commit that holds all its edits, or
/// one Cancel. A Commit that fails after previews is followed by a Cancel too. Before either,
/// Inspeqt takes back the previews that it has made itself. A Cancel cannot be refused; proceed()
/// then restores the values that the host has previewed.
class IQ_REFLECTION_EXPORT EditRequest : public PropertyEdit
{
public:
    /// Only a Commit should make a command.
    EditPhase phase() const;
    /// Such as "Set Power". It never holds a value.
    const std::string& label() const;
    /// The edits in order, each as if those before it had been made. There is just one unless
    /// operation() is Batch.
    const std::vector<PropertyEdit>& edits() const;
    /// The same in all requests of one gesture or transaction, and different in any other.
    std::uint64_t id() const;
    /// Whether it belongs to a transaction. A preview is then one step, which is never shown, and
    /// for whose answer nothing waits. A later step that needs it fails unless it has been made.
    bool isTransaction() const;

    /// Makes a Commit, all or nothing, without asking the handler, and gives `record` what undoes
    /// it; no sink or stack gets that. Once undo() has been called, it makes the edit again. It
    /// refuses if an element on the path has been moved since the request. Call it on the
    /// session's thread, in the handler or at any time after.
    ///     void redo() override { m_request.apply(); }
    ///     void undo() override { m_request.undo(); }
    Result apply(UndoRecord* record = nullptr) const;
    /// Takes back what apply() did, as UndoRecord::undo() does.
    Result undo() const;

    /// Follows EditAnswer::later(). Any thread may call it. Only the first answer counts, and
    /// later() is none.
    void answer(const EditAnswer& answer) const;

private:
    friend struct detail::RequestData;
    EditRequest(PropertyEdit summary, std::shared_ptr<detail::RequestToken> token);

    std::shared_ptr<detail::RequestToken> m_token;
};

/// Is asked about each edit before anything is written, outside any guard. An exception is a
/// refusal. It cannot itself edit through the session that asks; EditRequest::apply() does that.
using EditHandler = std::function<EditAnswer(const EditRequest&)>;

} // namespace inspeqt
