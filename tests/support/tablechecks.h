#pragma once

#include "support/testsuite.h"
#include "support/types/armoury.h"

#include <inspeqt/editsession.h>
#include <inspeqt/listing.h>
#include <inspeqt/tabledocument.h>

#include <QFile>

#include <algorithm>

namespace armoury {

inline std::string joined(const std::vector<std::string>& texts, std::string_view between = " ")
{
    std::string all;
    for (const std::string& text : texts)
        all.append(&text == texts.data() ? "" : between).append(text);
    return all;
}

inline Item itemWith(int damage)
{
    Item item;
    item.damage = damage;
    return item;
}

/// A session that keeps its undo records.
struct Editor
{
    explicit Editor(const inspeqt::Target& target)
        : session({target})
    {
        session.setUndoSink(
            [this](const inspeqt::UndoRecord& record) { records.push_back(record); });
    }
    Editor(const Editor&) = delete;

    inspeqt::PropertyHandle operator[](std::string_view path) const { return session.handle(path); }
    inspeqt::Result undoAll() const
    {
        inspeqt::Result result;
        for (std::size_t i = records.size(); result && i > 0; --i)
            result = inspeqt::UndoRecord(records[i - 1]).undo();
        return result;
    }
    inspeqt::Result redoAll() const
    {
        inspeqt::Result result;
        for (std::size_t i = 0; result && i < records.size(); ++i)
            result = inspeqt::UndoRecord(records[i]).redo();
        return result;
    }

    inspeqt::EditSession session;
    std::vector<inspeqt::UndoRecord> records;
};

/// A document that is loaded, with an editor on it.
struct Sheet
{
    explicit Sheet(std::string text, const inspeqt::Type* rowType = nullptr,
                   inspeqt::TableFormat format = inspeqt::TableFormat::Csv)
        : loaded(document.load(std::move(text), {rowType, format}))
        , edit(document.target())
    {
    }

    inspeqt::PropertyHandle cell(std::string_view row, std::string_view column) const
    {
        return edit[""].entry(row).member(column);
    }
    std::string names() const { return joined(document.table().getRowNames()); }
    std::string problems() const
    {
        std::vector<std::string> messages;
        for (const inspeqt::Result& problem : document.problems())
            messages.push_back(problem.message());
        return joined(messages, "\n");
    }
    std::string listing() const
    {
        std::string text;
        inspeqt::appendListing(text, document.target());
        return text;
    }

    inspeqt::TableDocument document;
    inspeqt::Result loaded;
    Editor edit;
};

/// The text with its apostrophes as quotes, which keeps the JSON here readable.
inline std::string json(std::string text)
{
    std::replace(text.begin(), text.end(), '\'', '"');
    return text;
}

inline std::string compact(std::string text)
{
    std::erase_if(text, [](char c) { return c == '\n' || c == '\t' || c == ' '; });
    return text;
}

inline Sheet jsonSheet(std::string text, const inspeqt::Type* rowType = nullptr)
{
    return Sheet(json(std::move(text)), rowType, inspeqt::TableFormat::Json);
}

} // namespace armoury

#define IQ_VERIFY_HOLDS(text, part)                                                                \
    do {                                                                                           \
        const std::string whole(text);                                                             \
        QVERIFY2(whole.find(part) != std::string::npos, whole.c_str());                            \
    } while (false)
