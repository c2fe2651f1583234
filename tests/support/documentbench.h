#pragma once

#include "support/bench.h"

#include <inspeqt/json.h>

/// A panel that shows a JSON document. In the texts given here and got back, ' stands for ".
class DocumentBench : public Bench
{
public:
    explicit DocumentBench(const std::string& text, const std::string& schema = {});
    ~DocumentBench() { panel.clear(); }

    QString saved() const;
    /// The middle of the picker of the row's kind.
    QPoint kindPoint(std::string_view path);
    /// The row that adds to the root.
    QModelIndex endRow() const;

    inspeqt::JsonDocument document;
};

/// The whole of a file.
std::string contentsOfFile(const QString& path);
