//! Which exception each of the library's errors becomes.

use std::io;

use ngalan::Error;
use pyo3::{PyErr, import_exception};

import_exception!(ngalan._errors, GrammarError);
import_exception!(ngalan._errors, InputError);
import_exception!(ngalan._errors, LanguageError);
import_exception!(ngalan._errors, ModelError);
import_exception!(ngalan._errors, PackError);

/// The exception for `error`. What the system refused is the usual kind of `OSError`.
pub fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.to_string();
    let refusal = match &error {
        Error::Io { cause, .. } | Error::Model(ngalan_neural::Error::Unreadable { cause, .. }) => {
            Some(cause)
        }
        Error::Format(fault) => fault.io_error(),
        _ => None,
    };
    if let Some(refusal) = refusal {
        return io::Error::new(refusal.kind(), message).into();
    }
    match error {
        Error::Language(_) => LanguageError::new_err(message),
        Error::Pack(_) => PackError::new_err(message),
        Error::Grammar(_) => GrammarError::new_err(message),
        Error::Model(_) | Error::Vectors(_) => ModelError::new_err(message),
        _ => InputError::new_err(message),
    }
}
