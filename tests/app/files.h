#pragma once

#include <QFile>

inline QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

inline void writeFile(const QString& path, const QByteArray& contents)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
        qFatal("%s cannot be written", qPrintable(path));
}

/// The built-in level, with the line ends that the application writes.
inline QByteArray sampleText()
{
    return contentsOf(QStringLiteral(IQ_SAMPLE)).replace("\r\n", "\n");
}
