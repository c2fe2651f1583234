// Runs inspeqt-gen, and then the compiler's preprocessor on what it wrote.

#include "support/testsuite.h"

#include <QProcess>
#include <QTemporaryDir>

namespace {

const QByteArray macros = "#pragma once\n"
                          "#include <inspeqt/annotations.h>\n"
                          "#define TUNABLE IQ_PROPERTY()\n"
                          "#define PROPERTY IQ_PROPERTY\n"
                          "#define FIELD(type, name) IQ_PROPERTY() type name;\n"
                          "#define CLASS IQ_CLASS()\n"
                          "#define STRUCT IQ_STRUCT()\n"
                          "#define ENUM IQ_ENUM()\n"
                          "#define BUTTON IQ_FUNCTION(CallInEditor)\n"
                          "#define PARAM IQ_PARAM()\n"
                          "#define HIDDEN IQ_META(Hidden)\n"
                          "#define PLAIN(name) int name;\n"
                          "IQ_STRUCT() struct Other { IQ_PROPERTY() int other; };\n";

} // namespace

class UnseenTest : public QObject
{
    Q_OBJECT

    bool write(const char* name, const QByteArray& text) const
    {
        QFile file(m_folder.filePath(QString::fromUtf8(name)));
        return file.open(QIODevice::WriteOnly) && file.write(text) == text.size();
    }

    /// The messages of a program that fails; else none.
    QByteArray errorsOf(const char* program, const QByteArrayList& arguments) const
    {
        QStringList texts;
        for (const QByteArray& argument : arguments)
            texts += QString::fromUtf8(argument);
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start(QString::fromUtf8(program), texts);
        const bool hasEnded = process.waitForFinished(-1);
        return hasEnded && process.exitCode() == 0 ? "" : process.readAllStandardError() + "failed";
    }

    /// The text starts on line 2.
    QByteArray errorsIn(const QByteArray& text) const
    {
        if (!write("a.h", "#include \"macros.h\"\n" + text + '\n'))
            return "cannot write";
        const QByteArray errors = errorsOf(IQ_GENERATOR_PATH, {"a.h", "-o", "a.cpp"});
        return !errors.isEmpty() ? errors
                                 : errorsOf(IQ_COMPILER_PATH,
                                            {"-std=c++20", "-Werror", "-I", IQ_INCLUDE_PATH, "-E",
                                             "a.cpp", "-o", "a.ii"});
    }

private Q_SLOTS:
    void initTestCase()
    {
        QVERIFY(write("macros.h", macros) && write("plain.inc", "int plain;\n")
                && write("fields.inc", "\n\nIQ_PROPERTY() int field;\n"));
    }

    void anAnnotationInAMacroIsAnErrorAtItsUse_data()
    {
        QTest::addColumn<QByteArray>("text");
        for (const char* text :
             {"IQ_STRUCT() struct A {\nTUNABLE int a; };",
              "IQ_STRUCT() struct A {\nPROPERTY(Hidden) int a; };",
              "IQ_STRUCT() struct A {\nFIELD(int, a) };\n#undef FIELD",
              "\nIQ_STRUCT() struct A { IQ_PROPERTY() int a; TUNABLE int b; };",
              "\nCLASS class A {};", "\nSTRUCT struct A {};", "\nENUM enum A { X };",
              "\nBUTTON void f();", "IQ_FUNCTION() void f(\nPARAM int a);",
              "IQ_ENUM() enum A {\nX HIDDEN };"})
            QTest::newRow(QByteArray(text).simplified()) << QByteArray(text);
    }

    void anAnnotationInAMacroIsAnErrorAtItsUse()
    {
        QFETCH(QByteArray, text);
        const QByteArray errors = errorsIn(text);
        QVERIFY2(errors.contains("a.h:3:") && errors.contains("annotation in a macro"), errors);
    }

    void anAnnotationThatAClassIncludesIsAnError()
    {
        const QByteArray errors = errorsIn("IQ_STRUCT() struct A {\n#include \"fields.inc\"\n};");
        QVERIFY2(errors.contains("fields.inc:3:") && errors.contains("from an #include"), errors);
    }

    void otherMacrosAndIncludesPass()
    {
        QCOMPARE(
            errorsIn("IQ_STRUCT() struct A { PLAIN(a) IQ_PROPERTY(\nHidden\n) int b; \\\n"
                     "  IQ_PROPERTY() int c;\n#include \"plain.inc\"\n};\n"
                     "#ifdef OFF\nSTRUCT struct B {};\n#endif\n#line 100\n"
                     "IQ_STRUCT() struct C {\n#include \"plain.inc\"\nIQ_PROPERTY() int d; };"),
            "");
    }

private:
    QTemporaryDir m_folder;
};

IQ_TEST_CLASS(UnseenTest);
#include "unseentest.moc"
