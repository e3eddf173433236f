#include <capstone.h>

// Capstone's static archive holds every architecture, and their tables need so many relocations
// that each call of jnisym would take twice as long. Defining the entry points of those that are
// not used keeps them out of the link. Only the static program is built with this file.

// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage): Capstone's names.
#define JNISYM_LEAVE_OUT(architecture)                                                        \
  extern "C" cs_err architecture##_global_init(void* /*handle*/) {                            \
    return CS_ERR_ARCH;                                                                       \
  }                                                                                           \
  extern "C" cs_err architecture##_option(void* /*handle*/, int /*type*/, size_t /*value*/) { \
    return CS_ERR_ARCH;                                                                       \
  }

JNISYM_LEAVE_OUT(ARM)
JNISYM_LEAVE_OUT(EVM)
JNISYM_LEAVE_OUT(M680X)
JNISYM_LEAVE_OUT(M68K)
JNISYM_LEAVE_OUT(Mips)
JNISYM_LEAVE_OUT(PPC)
JNISYM_LEAVE_OUT(Sparc)
JNISYM_LEAVE_OUT(SystemZ)
JNISYM_LEAVE_OUT(TMS320C64x)
JNISYM_LEAVE_OUT(XCore)
#if CS_API_MAJOR >= 5
JNISYM_LEAVE_OUT(BPF)
JNISYM_LEAVE_OUT(MOS65XX)
JNISYM_LEAVE_OUT(RISCV)
JNISYM_LEAVE_OUT(SH)
JNISYM_LEAVE_OUT(TRICORE)
JNISYM_LEAVE_OUT(WASM)
#endif
// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)
