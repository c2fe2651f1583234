// Runs inspeqt-gen as a build does.

#include "support/testsuite.h"

#include <QProcess>
#include <QTemporaryDir>

namespace {

struct Run
{
    int status = -1;
    QByteArray code;
    QByteArray messages;
};

const QByteArray lamp = "IQ_STRUCT()\n"
                        "struct Lamp {\n"
                        "    /// Two\n"
                        "    /// lines.\n"
                        "#if defined(A) && \\\n"
                        "    defined(B)\n"
                        "    IQ_PROPERTY(ToolTip = R\"(a\nb)\") int power;\n"
                        "#endif\n"
                        "};\n";

/// The members start on line 2.
QByteArray inStruct(const QByteArray& members)
{
    return "IQ_STRUCT() struct S {\n" + members + "\n};";
}

} // namespace

class ToolTest : public QObject
{
    Q_OBJECT

    Run run(const QByteArray& header, const QStringList& arguments = {QStringLiteral("a.h")}) const
    {
        QFile file(m_folder.filePath(QStringLiteral("a.h")));
        if (!file.open(QIODevice::WriteOnly) || file.write(header) != header.size())
            return {};
        file.close();
        QProcess tool;
        tool.setWorkingDirectory(m_folder.path());
        tool.start(QStringLiteral(IQ_GENERATOR_PATH), arguments);
        if (!tool.waitForFinished() || tool.exitStatus() != QProcess::NormalExit)
            return {};
        return {tool.exitCode(), tool.readAllStandardOutput(), tool.readAllStandardError()};
    }

    static void row(const char* name, const QByteArray& header, const char* place,
                    const char* cause)
    {
        QTest::newRow(name) << header << QByteArray(place) << QByteArray(cause);
    }

    static void addTypeRows()
    {
        row("template after", "IQ_CLASS() template <class T> class A {};", "1:1", "TypeBuilder");
        row("template before", "template <class T>\nIQ_CLASS() class A {};", "2:1", "TypeBuilder");
        row("inside a template", "template <int N> struct A {\nIQ_ENUM() enum E { X }; };", "2:1",
            "TypeBuilder");
        row("unnamed namespace", "namespace {\nIQ_STRUCT() struct A {}; }", "2:1",
            "name the namespace");
        row("unnamed type", "IQ_ENUM() enum { X };", "1:1", "needs a name");
        row("declaration only", "IQ_CLASS() class A;", "1:1", "expected the definition of a class");
        row("inside its class", "class A { IQ_CLASS() int a; };", "1:11",
            "before its type, not inside");
        row("wrong macro", "IQ_ENUM() struct A {};", "1:1", "expected the definition of an enum");
        row("after the keyword", "struct IQ_STRUCT() A {};", "1:8", "belongs before a declaration");
        row("in a function", "void f() {\nIQ_STRUCT() struct A {}; }", "2:1",
            "outside any function");
        row("in a macro", "#define FIELD(x) IQ_PROPERTY() int x;", "1:18", "expands none");
        row("meta after the comma", "IQ_ENUM() enum E { A,\nIQ_META(Hidden) B };", "2:1",
            "before its comma");
        row("meta with no IQ_ENUM", "enum E { A IQ_META(Hidden) };", "1:12", "of an IQ_ENUM");
        row("enumerators by macro", "IQ_ENUM() enum E {\nLIST(X) };", "2:1", "written out");
        row("enumerators by include", "IQ_ENUM() enum E {\n#include \"e.def\"\n};", "2:1",
            "written out");
    }

    static void addMemberRows()
    {
        row("no class", "IQ_PROPERTY() int a;", "1:1", "inside a class");
        row("plain class", "struct A {\nIQ_PROPERTY() int a; };", "2:1", "A needs IQ_CLASS()");
        row("private", "IQ_CLASS() class A {\nIQ_PROPERTY() int a; };", "2:1", "A needs IQ_BODY()");
        row("private type", "class A {\nIQ_ENUM() enum E { X }; };", "2:1", "A needs IQ_BODY()");
        row("static", inStruct("IQ_PROPERTY() static int a;"), "2:1", "a is static");
        row("reference", inStruct("IQ_PROPERTY() const int& a;"), "2:1", "a is a reference");
        row("no getter", inStruct("IQ_PROPERTY() int at(int i) const;"), "2:1", "at is no getter");
        row("void getter", inStruct("IQ_PROPERTY() void run();"), "2:1", "run is no getter");
        row("nothing after", inStruct("IQ_PROPERTY()"), "2:1", "expected a data member");
        row("alias", inStruct("IQ_PROPERTY() using A = int;"), "2:1", "expected a data member");
        row("behind", inStruct("int a IQ_PROPERTY(); int b;"), "2:7", "before its declaration");
        row("trailing", inStruct("int a; IQ_PROPERTY()\nint b;"), "2:8", "before its declaration");
        row("twice", inStruct("IQ_PROPERTY()\nIQ_PROPERTY() int a;"), "3:1", "stands twice");
        row("no brackets", inStruct("IQ_PROPERTY int a;"), "2:1", "needs brackets");
        row("one name", inStruct("IQ_PROPERTY() int a;\nIQ_PROPERTY() int m_a;"), "3:1",
            "line 2 already makes a property named a");
        row("shared getter", inStruct("IQ_PROPERTY(Getter = f) int a, b;"), "2:1", "on its own");
        row("wrong value", inStruct("IQ_PROPERTY(ToolTip = \"é\",\n  UIMin = x) int a;"), "3:11",
            "UIMin takes a number");
        row("condition", inStruct("IQ_PROPERTY(EditCondition = \"a >\") int a;"), "2:13",
            "EditCondition \"a >\", column 4");
        row("Latin-1", inStruct("IQ_PROPERTY(Units = \"\xb0\") int a;"), "2:13", "not UTF-8");
        row("function on a field", inStruct("IQ_FUNCTION() int a;"), "2:1", "a member function");
        row("constructor", inStruct("IQ_FUNCTION() explicit S(int);"), "2:1", "a member function");
        row("parameter", inStruct("IQ_FUNCTION(SetParam = \"a|c\") void f(int a, int b);"), "2:1",
            "f has no parameter c");
    }

    static void addFunctionRows()
    {
        row("wildcard", inStruct("IQ_FUNCTION(ArrayParm = a) void f(int a);"), "2:1",
            "needs CustomThunk");
        row("no map", inStruct("IQ_FUNCTION(CustomThunk, MapKeyParam = a) void f(int a);"), "2:1",
            "needs MapParam");
        row("overloads", inStruct("IQ_FUNCTION() void f();\nIQ_FUNCTION() void f(int);"), "3:1",
            "line 2 already reflects");
        row("ellipsis", inStruct("IQ_FUNCTION() void f(int,\n...);"), "3:1", "with ... cannot");
        row("auto", inStruct("IQ_FUNCTION() void f(auto a);"), "2:1", "template");
        row("event's body", inStruct("IQ_FUNCTION(NativeEvent) void f() {}"), "2:1",
            "f_Implementation");
        row("static event", inStruct("IQ_FUNCTION(NativeEvent) static void f();"), "2:1",
            "needs an object");
        row("stray IQ_PARAM", inStruct("void f(\nIQ_PARAM() int a);"), "3:1", "of an IQ_FUNCTION");
    }

    static void addFileRows()
    {
        row("parted by #if", inStruct("IQ_PROPERTY()\n#if A\nint a;\n#else\nlong a;\n#endif"),
            "2:1", "into each branch");
        row("#if inside", inStruct("IQ_PROPERTY(\n#if A\nHidden\n#endif\n) int a;"), "3:1",
            "a directive cannot stand inside");
        row("macro changes", inStruct("#ifdef A\nIQ_PROPERTY() int a;\n#endif\n#undef A"), "2:1",
            "line 5 changes A");
        row("open #if", "\n#ifdef A\n", "2:1", "no #endif");
        row("stray #endif", "#endif", "1:1", "has no #if");
        row("open brace", "struct A {", "1:10", "never closed");
        row("stray brace", "}", "1:1", "closes nothing");
        row("open comment", "/* a", "1:1", "never closed");
        row("open raw string", "auto a = R\"x(a)\";", "1:11", "never closed");
        row("UTF-16", QByteArray("\xff\xfe/\0/\0", 6), "1:4", "save it as UTF-8");
        row("deep scopes",
            QByteArray("struct A {\n").repeated(5000) + QByteArray("};").repeated(5000), "257:8",
            "deeper than 256");
        QByteArray chain = "struct B0 {};\n";
        for (int i = 0; i < 300; ++i)
            chain +=
                "struct B" + QByteArray::number(i + 1) + " : B" + QByteArray::number(i) + " {};\n";
        row("deep bases", chain + "IQ_STRUCT() struct A : B300 {};", "46:14", "deeper than 256");
        row("deep arguments",
            inStruct("IQ_PROPERTY() " + QByteArray("A<").repeated(300) + "int"
                     + QByteArray(">").repeated(300) + " a;"),
            "2:16", "deeper than 256");
        row("unlike heads",
            "#if A\nstruct B { struct C {\n#else\nIQ_STRUCT() struct C {\n#endif\n}; };", "4:1",
            "the same brackets open");
        row("deep #if", QByteArray("#if A\n").repeated(5000), "257:1", "deeper than 256");
    }

private Q_SLOTS:
    void refusesWithOneErrorAtThePlace_data()
    {
        QTest::addColumn<QByteArray>("header");
        QTest::addColumn<QByteArray>("place");
        QTest::addColumn<QByteArray>("cause");
        addTypeRows();
        addMemberRows();
        addFunctionRows();
        addFileRows();
    }

    void refusesWithOneErrorAtThePlace()
    {
        QFETCH(QByteArray, header);
        QFETCH(QByteArray, place);
        QFETCH(QByteArray, cause);
        const Run result = run(header);
        QCOMPARE(result.status, 1);
        QCOMPARE(result.code, "");
        QVERIFY2(result.messages.startsWith("a.h:" + place + ": error: "), result.messages);
        QVERIFY2(result.messages.contains(cause), result.messages);
        QVERIFY2(result.messages.count('\n') == 1, result.messages);
    }

    void reportsEveryMistakeInOneRun()
    {
        const Run result = run(inStruct("IQ_PROPERTY() static int a;\nIQ_PROPERTY(Units) int b;"));
        QVERIFY(result.messages.startsWith("a.h:2:1: error:"));
        QVERIFY(result.messages.contains("\na.h:3:13: error:"));
    }

    void aNearMissWarnsAndIsKept()
    {
        const Run result = run(inStruct("IQ_PROPERTY(ClampMn = 0) int a;"));
        QCOMPARE(result.status, 0);
        QCOMPARE(result.messages.trimmed(),
                 "a.h:2:13: warning: unknown key ClampMn; did you mean ClampMin?");
        QVERIFY(result.code.contains("{\"ClampMn\", \"0\"}"));
    }

    void howAFileIsSavedChangesNothing()
    {
        const Run plain = run(lamp);
        QVERIFY(plain.code.contains("offsetof(Self, power)"));
        QCOMPARE(run(lamp).code, plain.code);
        QCOMPARE(run("\xef\xbb\xbf" + lamp).code, plain.code);
        QCOMPARE(run(QByteArray(lamp).replace("\n", "\r\n")).code, plain.code);
        QCOMPARE(run(lamp.trimmed()).code, plain.code);
    }

    void aContinuedCommentHidesAnAnnotation()
    {
        const Run result = run(inStruct("// C:\\\nIQ_PROPERTY()\nint a;"));
        QCOMPARE(result.status, 0);
        QVERIFY(!result.code.contains("offsetof"));
    }

    void messagesForTheCompilerHaveNoOctalEscapes()
    {
        const Run result = run(inStruct("IQ_PROPERTY(Getter) int m_größe;"));
        QVERIFY2(result.code.contains("\"größe: Getter needs"), result.code);
    }

    void findsTheNameAmongMacros_data()
    {
        QTest::addColumn<QByteArray>("declaration");
        for (const char* declaration : {"MY_TYPE name;",
                                        "MY_API MY_TYPE name;",
                                        "MY_TYPE name MY_UNUSED;",
                                        "MY_TYPE name GUARDED_BY(lock) = 0;",
                                        "DEPRECATED(\"old\") int name;",
                                        "MY_LIST(int) name;",
                                        "int name __attribute__((aligned(8)));",
                                        "struct Point name;",
                                        "unsigned long const name;",
                                        "typename A<B<int>>::C<2> name{};",
                                        "int Lamp::* name;",
                                        "int (*name)[3];",
                                        "int (Lamp::*name)(int) const;",
                                        "std::array<int, (1 > 2)> name;",
                                        "void(CALL* name)(int);",
                                        "Point (__stdcall *name)();",
                                        "void (__attribute__((cdecl)) *name)(int);",
                                        "void (MY_CALL(1) * const name)(int);",
                                        "virtual MY_API int name() const MY_NOEXCEPT = 0;",
                                        "Q_INVOKABLE QString name() const Q_DECL_OVERRIDE;"})
            QTest::newRow(declaration) << QByteArray(declaration);
    }

    void findsTheNameAmongMacros()
    {
        QFETCH(QByteArray, declaration);
        const Run result = run(inStruct("IQ_PROPERTY() " + declaration));
        QCOMPARE(result.messages, "");
        QVERIFY2(result.code.contains("Tag>(\"name\", "), result.code);
    }

    void wrongUsageExitsWithTwo()
    {
        QCOMPARE(run(lamp, {}).status, 2);
        QCOMPARE(run(lamp, {QStringLiteral("a.h"), QStringLiteral("--fast")}).status, 2);
        const Run overwrite =
            run(lamp, {QStringLiteral("a.h"), QStringLiteral("-o"), QStringLiteral("./a.h")});
        QCOMPARE(overwrite.status, 2);
        QVERIFY(overwrite.messages.contains("would overwrite the header"));
    }

    void namesAFileThatItCannotReadOrWrite()
    {
        QVERIFY(run(lamp, {QStringLiteral("b.h")}).messages.contains("cannot read b.h"));
        const Run result =
            run(lamp, {QStringLiteral("a.h"), QStringLiteral("-o"), QStringLiteral("no/a.cpp")});
        QCOMPARE(result.status, 1);
        QVERIFY(result.messages.contains("cannot write no/a.cpp"));
    }

private:
    QTemporaryDir m_folder;
};

IQ_TEST_CLASS(ToolTest);
#include "tooltest.moc"
