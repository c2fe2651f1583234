#pragma once

// Reads the manual, and the code that it may quote. Paths start at the top of the source tree.

#include <QList>
#include <QMap>
#include <QString>
#include <QStringList>

namespace manual {

/// A fenced block of a page.
struct Block
{
    QString language;
    QString text;
    int line = 0;
};

/// A Markdown file.
struct Page
{
    /// The text outside the blocks.
    QString prose;
    QList<Block> blocks;

    /// The targets of its links and pictures.
    QStringList links() const;
    /// What may follow a `#` in a link to it.
    QStringList anchors() const;
};

Page parsePage(const QString& markdown);

/// Every page at the top and in docs/, by its path.
const QMap<QString, Page>& pages();

/// Whether one of `sources` has each paragraph of `code` as whole lines, however they are indented.
bool isExcerpt(const QString& code, const QStringList& sources);

/// The files under examples/ and tests/ whose names match, in the form that isExcerpt() takes.
QStringList sources(const QStringList& patterns);

} // namespace manual
