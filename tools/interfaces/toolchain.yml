# The compiler for interfaces/. ./sal installs it in a prefix of its own, when first needed.
channels: [conda-forge]
dependencies:
  - gxx_impl_linux-64=14.4.0=hc436dd5_7
  - sysroot_linux-64=2.28=h4ee821c_9
  # What those depend on.
  - _openmp_mutex=4.5=20_gnu
  - binutils_impl_linux-64=2.46.1=default_hfdba357_103
  - gcc_impl_linux-64=14.4.0=h4b2a866_7
  - kernel-headers_linux-64=4.18.0=he073ed8_9
  - ld_impl_linux-64=2.46.1=default_hbd61a6d_103
  - libgcc=16.2.0=ha9f2e26_7
  - libgcc-devel_linux-64=14.4.0=hd9a9cd0_107
  - libgomp=16.2.0=he0feb66_7
  - libsanitizer=14.4.0=hf39dbba_7
  - libstdcxx=16.2.0=h934c35e_7
  - libstdcxx-devel_linux-64=14.4.0=ha5b54cb_107
  - libzlib=1.3.2=h25fd6f3_3
  - tzdata=2026c=h151e31d_0
  - zstd=1.5.7=hb78ec9c_7
