#include "report.h"

#include <QString>

#include <algorithm>
#include <cstdio>

namespace bench {
namespace {

int rowCount = 0;
int missCount = 0;

std::string rounded(double number)
{
    const int decimals = number >= 100 || number == 0 ? 0 : number >= 10 ? 1 : 2;
    return QString::number(number, 'f', decimals).toStdString();
}

std::string timeText(Seconds time)
{
    for (const char* unit : {" s", " ms", " us"}) {
        if (time >= 1)
            return rounded(time) + unit;
        time *= 1000;
    }
    return rounded(time) + " ns";
}

std::string plain(double number)
{
    return QString::number(number).toStdString();
}

void printRow(std::initializer_list<std::string> cells)
{
    for (const std::string& cell : cells)
        std::printf("| %s ", cell.c_str());
    std::puts("|");
    std::fflush(stdout);
}

std::string verdict(bool holds)
{
    ++rowCount;
    missCount += holds ? 0 : 1;
    return holds ? "yes" : "**no**";
}

} // namespace

std::vector<Seconds> medians(int rounds, const std::vector<Trial>& trials)
{
    std::vector<std::vector<Seconds>> samples(trials.size());
    for (int round = 0; round <= rounds; ++round) {
        for (std::size_t i = 0; i < trials.size(); ++i) {
            const Seconds time = trials[i]();
            if (round > 0)
                samples[i].push_back(time);
        }
    }
    std::vector<Seconds> result;
    for (std::vector<Seconds>& times : samples) {
        std::sort(times.begin(), times.end());
        result.push_back(times[times.size() / 2]);
    }
    return result;
}

void reportAtMost(const std::string& work, Seconds ours, const std::string& peerName, Seconds peer,
                  double limit)
{
    printRow({work, timeText(ours), peerName + ": " + timeText(peer), rounded(ours / peer) + "x",
              "at most " + plain(limit) + "x", verdict(ours <= limit * peer)});
}

void reportFaster(const std::string& work, Seconds ours, const std::string& peerName, Seconds peer,
                  double factor)
{
    printRow({work, timeText(ours), peerName + ": " + timeText(peer),
              rounded(peer / ours) + "x faster", plain(factor) + "x faster",
              verdict(peer >= factor * ours)});
}

void reportCalibration(const std::string& work, Seconds time, const std::string& peerName,
                       Seconds peer)
{
    printRow({work, timeText(time), peerName + ": " + timeText(peer), rounded(time / peer) + "x",
              "none: for scale", ""});
}

void reportAmount(const std::string& work, double amount, const std::string& unit, double limit)
{
    printRow({work, rounded(amount) + unit, "", "", "at most " + plain(limit) + unit,
              verdict(amount <= limit)});
}

void printHeading()
{
    printRow({"Work", "Inspeqt", "Peer", "Ratio", "Target", "Holds"});
    std::puts("|---|---|---|---|---|---|");
}

void printSummary()
{
    std::printf("\n%d of %d targets hold.\n", rowCount - missCount, rowCount);
}

void require(bool condition, const std::string& what)
{
    if (!condition)
        qFatal("the benchmark went wrong: %s", what.c_str());
}

} // namespace bench
