// Preloaded into a program, this hides AVX-512, VNNI and AMX from every library in it, also from those that
// have no switch for that. Linux makes the CPUID instruction fault, and the handler answers in its place.

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <asm/prctl.h>
#include <cpuid.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

namespace {

bool allowCpuid(bool allowed) { return syscall(SYS_arch_prctl, ARCH_SET_CPUID, int{allowed}) == 0; }

void answerCpuid(int /*signal*/, siginfo_t* /*info*/, void* context) {
  auto* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (std::memcmp(reinterpret_cast<const void*>(registers[REG_RIP]), "\x0f\xa2", 2) != 0) {
    std::signal(SIGSEGV, SIG_DFL);  // a real fault, which now recurs
    return;
  }
  const auto leaf = static_cast<unsigned>(registers[REG_RAX]);
  const auto part = static_cast<unsigned>(registers[REG_RCX]);
  unsigned a = 0, b = 0, c = 0, d = 0;
  allowCpuid(true);
  __cpuid_count(leaf, part, a, b, c, d);
  allowCpuid(false);
  if (leaf == 7 && part == 0) {
    b &= ~(bit_AVX512F | bit_AVX512DQ | bit_AVX512IFMA | bit_AVX512CD | bit_AVX512BW | bit_AVX512VL);
    c &= ~(bit_AVX512VBMI | bit_AVX512VBMI2 | bit_AVX512VNNI | bit_AVX512BITALG | bit_AVX512VPOPCNTDQ);
    d = 0;
  }
  if (leaf == 7 && part == 1) a = b = c = d = 0;
  registers[REG_RAX] = a;
  registers[REG_RBX] = b;
  registers[REG_RCX] = c;
  registers[REG_RDX] = d;
  registers[REG_RIP] += 2;
}

[[gnu::constructor]] void install() {
  unsetenv("LD_PRELOAD");  // a compiler that the program starts has a handler of its own
  struct sigaction action{};
  action.sa_sigaction = answerCpuid;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &action, nullptr);
  if (allowCpuid(false)) return;
  std::fputs("This processor or kernel cannot intercept CPUID.\n", stderr);
  std::exit(1);
}

}  // namespace
