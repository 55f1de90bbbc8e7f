// A bad line on 127.0.0.1, to try a game on. It ends by itself, and then prints the traffic.

#include <iostream>
#include <string>
#include <thread>

#include "bad_line.hpp"

int main(int argc, char** argv) try {
  using namespace std::chrono_literals;
  using takt::test::BadLine;
  if (argc != 6) throw std::invalid_argument{"Five numbers are needed."};
  const auto number = [&](int index) { return std::stoi(argv[index]); };

  BadLine line{static_cast<std::uint16_t>(number(2)), static_cast<std::uint16_t>(number(1))};
  const std::chrono::milliseconds one_way{number(3) / 2};
  line.to_listener = line.to_joiner = {
      .loss = number(4) / 100.0, .doubling = 0.01, .delay = one_way * 4 / 5, .jitter = one_way * 2 / 5};
  for (const auto end = BadLine::Clock::now() + number(5) * 1s; BadLine::Clock::now() < end;) {
    line.pump();
    std::this_thread::sleep_for(1ms);
  }
  std::cout << "to the listener: " << line.to_listener.datagrams << " packets, " << line.to_listener.bytes
            << " bytes\nto the joiner: " << line.to_joiner.datagrams << " packets, " << line.to_joiner.bytes
            << " bytes\n";
} catch (const std::exception& error) {
  std::cerr << error.what()
            << "\nUsage: lossy_relay OWN_PORT LISTENER_PORT ROUND_TRIP_MS LOSS_PERCENT SECONDS\n";
  return 2;
}
