#pragma once

#include "document/files/fileversion.h"

#include <inspeqt/result.h>
#include <inspeqt/typemodule.h>

#include <QCoreApplication>

namespace app {

/// The libraries of reflected types that the program has loaded.
///
/// What is loaded is a copy with a name of its own, so a linker may do what it likes to the file.
/// A child process loads that copy first, since a half-written library kills whoever maps it.
class Modules
{
    Q_DECLARE_TR_FUNCTIONS(app::Modules)

public:
    /// Gets the old and the new types, once the new ones are registered. A failure brings the old
    /// ones back.
    using CarryOver = std::function<inspeqt::Result(const std::vector<const inspeqt::Type*>&)>;

    /// `program` is this application's file, which serves as the child process.
    explicit Modules(QString program);

    /// It fails if the library adds no type.
    inspeqt::Result load(const QString& path);
    /// Returns the libraries whose files have changed and then come to rest. Call it periodically.
    QStringList poll();
    /// Loads the library again, with those whose types build on its own; all or nothing. The child
    /// process also makes an object of each of `typesInUse`.
    inspeqt::Result reload(const QString& path, const QStringList& typesInUse,
                           const CarryOver& carryOver);

    /// If the arguments are those of the child process, does its work and exits.
    static void actAsProbe(const QStringList& arguments);

private:
    struct Module
    {
        QString path;
        FileWatch watch;
        inspeqt::TypeModule types;
    };

    inspeqt::Result loadCopy(const QString& path, const QStringList& typesInUse,
                             inspeqt::TypeModule& types) const;
    inspeqt::Result probe(const QString& library, const QStringList& typesInUse) const;
    std::vector<Module*> withDependents(const QString& path);

    QString m_program;
    std::vector<Module> m_modules;
};

} // namespace app
