#include "manual.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>

#include <algorithm>

namespace manual {

namespace {

QString readFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
        qFatal("%s cannot be read", qPrintable(path));
    return QString::fromUtf8(file.readAll());
}

QStringList captures(const QString& text, const QString& pattern)
{
    const QRegularExpression expression(pattern, QRegularExpression::MultilineOption);
    QStringList found;
    for (const QRegularExpressionMatch& match : expression.globalMatch(text))
        found.append(match.captured(1));
    return found;
}

/// Each line between two line ends, with single spaces inside it and none around it.
QString asLines(const QString& code)
{
    QString lines = "\n";
    for (const QString& line : code.trimmed().split('\n'))
        lines += line.simplified() + '\n';
    return lines;
}

} // namespace

QStringList Page::links() const
{
    const QString withoutCode = QString(prose).remove(QRegularExpression("`[^`]*`"));
    return captures(withoutCode, R"(\]\(([^)]*)\))") + captures(withoutCode, "src=\"([^\"]*)\"");
}

QStringList Page::anchors() const
{
    QStringList headings = captures(prose.toLower(), "^#+ (.*)");
    headings.replaceInStrings(QRegularExpression(R"([^\w -])"), "");
    headings.replaceInStrings(" ", "-");
    return headings;
}

Page parsePage(const QString& markdown)
{
    Page page;
    bool isInBlock = false;
    int number = 0;
    for (const QString& line : markdown.split('\n')) {
        ++number;
        if (line.trimmed().startsWith("```")) {
            isInBlock = !isInBlock;
            if (isInBlock)
                page.blocks.append({line.trimmed().mid(3), {}, number});
        } else {
            (isInBlock ? page.blocks.last().text : page.prose) += line + '\n';
        }
    }
    return page;
}

const QMap<QString, Page>& pages()
{
    static const QMap<QString, Page> all = [] {
        const QDir top(IQ_SOURCE_DIR);
        QMap<QString, Page> found;
        for (const QDir& folder : {top, QDir(top.filePath("docs"))}) {
            for (const QFileInfo& file : folder.entryInfoList({"*.md"}, QDir::Files))
                found[top.relativeFilePath(file.filePath())] = parsePage(readFile(file.filePath()));
        }
        return found;
    }();
    return all;
}

bool isExcerpt(const QString& code, const QStringList& sources)
{
    const QStringList paragraphs = code.split("\n\n", Qt::SkipEmptyParts);
    return std::any_of(sources.begin(), sources.end(), [&](const QString& source) {
        return std::all_of(paragraphs.begin(), paragraphs.end(), [&](const QString& paragraph) {
            return source.contains(asLines(paragraph));
        });
    });
}

QStringList sources(const QStringList& patterns)
{
    QStringList texts;
    for (const char* folder : {IQ_SOURCE_DIR "/examples", IQ_SOURCE_DIR "/tests"}) {
        QDirIterator files(folder, patterns, QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext())
            texts.append(asLines(readFile(files.next())));
    }
    return texts;
}

} // namespace manual
