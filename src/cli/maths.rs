//! The only functions that the report needs from the C maths library. With these in the program,
//! that library is not loaded at every start, which takes as long as solving a judge's input.

// SAFETY: each has the signature and the meaning of the C function whose name it takes.

#[unsafe(no_mangle)]
extern "C" fn exp(power: f64) -> f64 {
    libm::exp(power)
}

#[unsafe(no_mangle)]
extern "C" fn log(number: f64) -> f64 {
    libm::log(number)
}

#[unsafe(no_mangle)]
extern "C" fn log10(number: f64) -> f64 {
    libm::log10(number)
}

#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, power: f64) -> f64 {
    libm::pow(base, power)
}
