#pragma once

// The row of a table that has no row type. It stands for a row of the file's text, and reads a cell
// from there whenever that is looked at. Only a cell that is written to takes memory.

#include "values/text/cellsyntax.h"

#include <inspeqt/value.h>

#include <atomic>
#include <map>
#include <optional>

namespace inspeqt::detail {

/// The cells of a file.
class IQ_REFLECTION_EXPORT CellSource
{
public:
    virtual ~CellSource();

    /// Null where the row has no such cell. It lasts until this thread's next call.
    virtual const CellSyntax* cellAt(std::size_t row, std::size_t column) const = 0;

private:
    friend class TextRow;
    /// The bytes of the large cells that rows keep only because they were looked at.
    mutable std::atomic<std::size_t> m_keptBytes = 0;
};

struct TextColumn
{
    std::string name;
    /// A string, an array or an optional, so that an empty cell has a value.
    const Type* type = nullptr;
    /// It is an optional that a new row has set.
    bool startsSet = false;

    auto operator<=>(const TextColumn&) const = default;
};

class IQ_REFLECTION_EXPORT TextRow
{
public:
    using Cells = std::map<std::size_t, Value>;

    /// A new row.
    TextRow() = default;
    TextRow(std::shared_ptr<const CellSource> source, std::size_t row);
    TextRow(const TextRow& other);
    TextRow(TextRow&& other) noexcept = default;
    TextRow& operator=(const TextRow& other);
    TextRow& operator=(TextRow&& other) noexcept = default;
    ~TextRow() = default;

    /// The struct whose instances are TextRows. Its properties are the columns, in order, and have
    /// no defaults. The same columns give the same type, because types are never freed.
    static const Type& typeFor(const std::vector<TextColumn>& columns);
    /// Returns a cell's value as a `type`; `syntax` is null for a cell that is absent.
    static Value valueOf(const CellSyntax* syntax, const Type& type);

    /// Returns its index in `source`, which has all its cells but those in held(). Empty if it is
    /// not from there.
    std::optional<std::size_t> rowIn(const CellSource& source) const;
    /// By column, the cells that may have been written to.
    const Cells& held() const;

private:
    Value read(std::size_t index, const TextColumn& column) const;
    /// Returns the address of a cell, which is kept from then on.
    void* hold(std::size_t index, const TextColumn& column);
    /// The same for a cell that is kept already or is worth keeping; else null.
    const void* look(std::size_t index, const TextColumn& column);

    std::shared_ptr<const CellSource> m_source;
    std::size_t m_row = 0;
    std::unique_ptr<Cells> m_cells;
};

} // namespace inspeqt::detail
