//! A value for every character, found by two indexings and no hashing.

const PAGE: usize = 128;

/// Characters that were never set have the default value.
#[derive(Debug)]
pub(crate) struct ByChar<T> {
    /// For each block of code points, its page. Page 0 holds only defaults.
    index: Vec<u16>,
    pages: Vec<[T; PAGE]>,
}

impl<T: Default> Default for ByChar<T> {
    fn default() -> Self {
        Self { index: Vec::new(), pages: vec![std::array::from_fn(|_| T::default())] }
    }
}

impl<T: Default> ByChar<T> {
    #[inline]
    pub fn get(&self, c: char) -> &T {
        let page = self.index.get(c as usize / PAGE).copied().unwrap_or(0);
        &self.pages[usize::from(page)][c as usize % PAGE]
    }

    pub fn get_mut(&mut self, c: char) -> &mut T {
        let block = c as usize / PAGE;
        if self.index.len() <= block {
            self.index.resize(block + 1, 0);
        }
        if self.index[block] == 0 {
            self.index[block] = self.pages.len() as u16;
            self.pages.push(std::array::from_fn(|_| T::default()));
        }
        &mut self.pages[usize::from(self.index[block])][c as usize % PAGE]
    }
}
