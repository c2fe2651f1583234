#pragma once

// The verdicts are those of Node 20, with the `u` flag.

struct PatternCase
{
    const char* pattern;
    /// Both as they stand in a JSON string.
    const char* matching;
    const char* other;
};

inline constexpr PatternCase patternCases[] = {
    {R"(^\p{Currency_Symbol}$)", R"(\u20ac)", R"(a)"},
    {R"(^\p{gc=Sc}$)", R"($)", R"(+)"},
    {R"(^\p{General_Category=Cased_Letter}$)", R"(\u01c5)", R"(\u4e2d)"},
    {R"(^\P{punct}$)", R"(a)", R"(!)"},
    {R"(^\p{Script=Greek}$)", R"(\u03b1)", R"(\u0342)"},
    {R"(^\p{Script_Extensions=Greek}$)", R"(\u0342)", R"(a)"},
    {R"(^\p{sc=Hira}$)", R"(\u3042)", R"(\u30fc)"},
    {R"(^\p{scx=Hira}$)", R"(\u30fc)", R"(\u30a2)"},
    {R"(^\p{Alpha}\p{Assigned}$)", R"(\u00e9!)", R"(!!)"},
    {R"(^\p{Emoji_Presentation}$)", R"(\ud83d\ude00)", R"(1)"},
    {R"(^\ud83d\ude00$)", R"(\ud83d\ude00)", R"(\ud83d)"},
    {R"(^[\ud83d\ude00-\ud83d\ude4f]{2}$)", R"(\ud83d\ude00\ud83d\ude4f)", R"(\ud83d\ude00)"},
    {R"(\ud83d)", R"(a\ud83d)", R"(\ud83d\ude00)"},
    {R"(^.$)", R"(\ude00)", R"(\u2028)"},
    {R"(^.$)", R"(\u0085)", R"(\u000d)"},
    {R"(^\u{1F600}+$)", R"(\ud83d\ude00\ud83d\ude00)", R"(u)"},
    {R"(^[\S]$)", R"(\u0085)", R"(\u00a0)"},
    {R"(^[^\S]$)", R"(\ufeff)", R"(\u180e)"},
    {R"(^\s$)", R"(\u000b)", R"(\u200b)"},
    {R"(^[^\W\d]$)", R"(_)", R"(\u00e9)"},
    {R"(^[\D]$)", R"(\u0663)", R"(3)"},
    {R"(a\b)", R"(a\u00e9)", R"(ab)"},
    {R"(^[\b]$)", R"(\u0008)", R"(b)"},
    {R"(^a$)", R"(a)", R"(a\u000a)"},
    {R"(^b)", R"(b)", R"(a\u000ab)"},
    {R"(^(?<$q>a|b)\k<$q>$)", R"(bb)", R"(ab)"},
    {R"(^(?:(a)|b)\1+$)", R"(b)", R"(a)"},
    {R"(^\1(a)$)", R"(a)", R"(aa)"},
    {R"(^(?:(\w)\1)+$)", R"(aabb)", R"(aaba)"},
    {R"(^(a)\1{2}0$)", R"(aaa0)", R"(aa0)"},
    {R"((?<=a|bc)d)", R"(bcd)", R"(cd)"},
    {R"((?<!a)b)", R"(b)", R"(ab)"},
    {R"(^\cJ\0\x41\v$)", R"(\u000a\u0000A\u000b)", R"(\u000a\u0000A\u000a)"},
    {R"(^[^]$)", R"(\u000a)", R"()"},
    {R"(^a[]?$)", R"(a)", R"(a])"},
    {R"(^[[:]\/$)", R"([/)", R"(a/)"},
};

/// Node rejects these, though PCRE2 reads most of them.
inline constexpr const char* foreignPatterns[] = {
    R"(\Aa)",     R"(a\z)",      R"(\h)",      R"(\Qa\E)",       R"((?i)a)",      R"((?>a))",
    R"(a++)",     R"((?P<n>a))", R"((*ANY)a)", R"([[:alpha:]])", R"(a{,2})",      R"(\01)",
    R"(\8)",      R"(\x{41})",   R"(\pL)",     R"(\p{Greek})",   R"(\p{letter})", R"(\p{sc=greek})",
    R"(\p{Xan})", R"((?=a)*)",   R"([b-a])",   R"(\k<n>)"};

/// Node takes these, and PCRE2 would not match them as it does.
inline constexpr const char* unsupportedPatterns[] = {R"(^(?:(a)|b)*\1$)", R"((?<=(a|b))\1)",
                                                      R"(\p{Bidi_Mirrored})", R"(\p{scx=Common})"};
